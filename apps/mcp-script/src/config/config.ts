import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import type { Policy } from "@x/mcp-client";
import { type LoadedConfig, loadConfig } from "@x/mcp-config";
import { UserError } from "../common/errors.js";
import { type Mcpproxy, mcpproxyConfigPath, readMcpproxy } from "../mcpproxy/settings.js";
import { defaultConfigPath } from "./home.js";
import { readSettings } from "./read-settings.js";
import type { Settings } from "./settings-schema.js";

export interface Config extends LoadedConfig {
  /** Its {@link stampOf} when it was read. */
  stamp: string;
  settings: Settings;
  /** With `--read-only` applied. */
  policy: Policy;
  scriptsDirectory: string;
  mcpproxy: Mcpproxy | undefined;
}

/** Settings that would be ignored outside `mcpScript`, with a safeguard lost. */
const MISPLACED = /^(policy|limits|deny|ask|read_?only|mcp[-_ ]?scripts?)$/i;

/** Never one from the working folder, where a cloned project could have put commands for us to run. */
export function ownConfigPath(given: string | undefined): string {
  return resolve(given ?? (process.env.MCP_SCRIPT_CONFIG || defaultConfigPath()));
}

/** The file that commands read: ours if it was named or exists, or else mcpproxy's. */
export function findConfig(given: string | undefined): string | undefined {
  const own = ownConfigPath(given);
  if (given !== undefined || process.env.MCP_SCRIPT_CONFIG) return own;
  return [own, mcpproxyConfigPath()].find(existsSync);
}

/** With `optional`, having no config at the default place is the same as having no servers. */
export function openConfig(
  { config: given, readOnly = false }: { config?: string; readOnly?: boolean },
  { optional = false } = {},
): Config {
  const found = findConfig(given);
  if (found !== undefined) return readConfig(found, readOnly);
  const path = ownConfigPath(given);
  const blank = { path, dialect: "", servers: [], skipped: [], warnings: [], document: {} };
  if (optional) return { stamp: "", ...withSettings({ ...blank, referencedFiles: [] }, readOnly) };
  throw new UserError(
    `There is no config at ${path}. Run "mcp-script init" to import your servers, or pass --config FILE.`,
  );
}

/** `knownFiles` are those that the config referred to when it was last read. */
export function readConfig(path: string, readOnly: boolean, knownFiles: string[] = []): Config {
  // Stamped before they are read, so that an edit in between still shows as a change.
  const before = new Map([path, ...knownFiles].map((file) => [file, stampOfFile(file)]));
  const loaded = load(path);
  const stamp = stampOf(loaded, (file) => before.get(file) ?? stampOfFile(file));
  return { stamp, ...withSettings(loaded, readOnly) };
}

export function load(path: string): LoadedConfig {
  return loadConfig(path, { env: process.env, home: homedir(), cwd: process.cwd() });
}

/** Changes when the config or a file that it refers to does. Empty if the config cannot be read again. */
export function stampOf({ path, referencedFiles }: LoadedConfig, stampFile = stampOfFile): string {
  const own = stampFile(path);
  return own && [own, ...referencedFiles.map((file) => stampFile(file))].join();
}

/** Empty for a pipe or a missing file. */
function stampOfFile(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}

function withSettings(loaded: LoadedConfig, readOnly: boolean): Omit<Config, "stamp"> {
  const { path, document } = loaded;
  const misplaced = Object.keys(document).find((key) => key !== "mcpScript" && MISPLACED.test(key));
  if (misplaced)
    throw new UserError(
      `${path}: "${misplaced}" has no effect here. Our settings go under "mcpScript".`,
    );

  const own = document.mcpScript === undefined ? {} : readSettings(document.mcpScript, path);
  const mcpproxy = readMcpproxy(loaded);
  const base = mcpproxy?.defaults;
  const limits = { ...base?.limits, ...own.limits };
  return {
    ...loaded,
    settings: { ...base, ...own, limits, pool: { ...base?.pool, ...own.pool } },
    policy: { ...own.policy, ...(readOnly && { readOnly }) },
    scriptsDirectory: resolve(dirname(path), own.scriptsDir ?? "scripts"),
    mcpproxy,
  };
}
