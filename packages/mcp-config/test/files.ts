import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { loadConfig } from "../src/index.js";

/** A home folder with a project in it, removed after the test. */
export function machine(env = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "mcp-config-")));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const cwd = join(home, "project");
  const around = { env, home, cwd };
  const write = (name, content) => {
    const path = join(home, name);
    mkdirSync(dirname(path), { recursive: true });
    const isText = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(path, isText ? content : JSON.stringify(content, null, 2));
    return path;
  };
  const load = (name, content) => loadConfig(write(name, content), around);
  return { ...around, around, write, load };
}

export const specs = (config) => Object.fromEntries(config.servers.map((s) => [s.name, s.spec]));
