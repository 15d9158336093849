import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../common/errors.js";
import { load } from "../config/config.js";
import { inHome } from "../config/home.js";
import type { Settings } from "../config/settings-schema.js";
import { MCPPROXY_KEY } from "../mcpproxy/settings.js";

type Document = Record<string, unknown> & { mcpScript?: Settings };

function documentOf(path: string): Document {
  return existsSync(path) ? load(path).document : {};
}

/** Many hosts' files look just like ours. Away from the default place, `mcpScript` tells them apart. */
export function refuseHostFile(config: string): void {
  if (config === inHome("config.json")) return;
  const document = documentOf(config);
  if (Object.keys(document).length === 0 || "mcpScript" in document) return;
  throw new UserError(
    `${config} may be a host's own config, and init writes to the file that --config names. To import it, run "mcp-script init ${config}". If it is for mcp-script alone, add "mcpScript": {} to it.`,
  );
}

/** What a new config starts with beside its servers, and what to tell the user about that. */
export function planSettings(
  config: string,
  imported: { path: string; host: string }[],
): { initial: Document; notes: string[] } {
  const own = documentOf(config);
  const initial: Document = config === inHome("config.json") ? {} : { mcpScript: {} };
  const notes: string[] = [];
  let isNew = Object.keys(own).length === 0;
  const ownScripts = resolve(dirname(config), own.mcpScript?.scriptsDir ?? "scripts");

  for (const { path } of imported.filter(({ host }) => host === "mcpproxy")) {
    const theirs = documentOf(path);
    const keys = Object.keys(theirs).filter(
      (key) => MCPPROXY_KEY.test(key) && theirs[key] !== own[key],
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
