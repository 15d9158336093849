import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { load } from "../config/config.js";
import type { Settings } from "../config/settings-schema.js";
import { mcpproxySchema } from "./settings.js";

type Document = Record<string, unknown> & { mcpScript?: Settings };

/**
 * What `init` carries over from mcpproxy's `files` beside their servers: the keys that a new
 * `config` starts with, and what to tell the user. `own` is what `config` holds now.
 */
export function carryOverSettings(config: string, own: Document, files: string[]) {
  const initial: Document = {};
  const notes: string[] = [];
  let isNew = Object.keys(own).length === 0;
  const ownScripts = resolve(dirname(config), own.mcpScript?.scriptsDir ?? "scripts");

  for (const path of files) {
    const theirs = load(path).document;
    const keys = Object.keys(theirs).filter(
      (key) => Object.hasOwn(mcpproxySchema.entries, key) && theirs[key] !== own[key],
    );
    if (isNew) {
      // This key also keeps the code_execution tool and mcpproxy's default limits.
      initial.enable_code_execution = true;
      for (const key of keys) initial[key] = theirs[key];
      if (keys.length > 0) notes.push(`Copied from ${path}: ${keys.join(", ")}.`);
      if (initial.enable_code_execution === false)
        notes.push(`Scripts are off until you set enable_code_execution to true in ${config}.`);
    } else if (keys.length > 0) {
      notes.push(
        `Not copied from ${path}: ${keys.join(", ")}. To keep them, add them to ${config}.`,
      );
    }

    const scripts = join(dirname(path), "scripts");
    if (scripts !== ownScripts && existsSync(scripts)) {
      if (isNew && !existsSync(ownScripts)) {
        initial.mcpScript = { scriptsDir: scripts };
        notes.push(`Stored scripts stay in ${scripts}.`);
      } else {
        notes.push(`The stored scripts in ${scripts} are not read. Move them to ${ownScripts}.`);
      }
    }
    isNew = false;
  }
  return { initial, notes };
}
