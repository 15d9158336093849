import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ConfigError, type LoadedConfig, loadConfig } from "@x/mcp-config";
import { UserError } from "../common/errors.js";
import { type McpproxySettings, readMcpproxySettings } from "../mcpproxy/settings.js";
import { inHome } from "./home.js";
import type { Settings } from "./settings-schema.js";

export interface Config extends Pick<LoadedConfig, "path" | "servers" | "skipped" | "warnings"> {
  exists: boolean;
  /** It has no key at all, as after a save that failed. */
  isEmpty: boolean;
  settings: Settings;
  scriptsDirectory: string;
  mcpproxy: McpproxySettings | undefined;
}

/** Settings that would be ignored outside `mcpScript`, with a safeguard lost. */
const MISPLACED = /^(policy|limits|deny|ask|read_?only|mcp[-_ ]?scripts?)$/i;

/** Never one from the working folder, where a cloned project could have put commands for us to run. */
export function ownConfigPath(given: string | undefined): string {
  return resolve(given ?? (process.env.MCP_SCRIPT_CONFIG || inHome("config.json")));
}

/** mcpproxy's file, for as long as it is read in place of ours. */
export function standInConfigPath(given: string | undefined): string | undefined {
  if (isNamed(given) || existsSync(ownConfigPath(given))) return undefined;
  const path = join(homedir(), ".mcpproxy", "mcp_config.json");
  return existsSync(path) ? path : undefined;
}

function isNamed(given: string | undefined): boolean {
  return given !== undefined || Boolean(process.env.MCP_SCRIPT_CONFIG);
}

/** With `optional`, having no config at the default place is the same as having no servers. */
export async function openConfig(
  given: string | undefined,
  { optional = false } = {},
): Promise<Config> {
  const own = ownConfigPath(given);
  const path = isNamed(given) || existsSync(own) ? own : standInConfigPath(given);
  if (path !== undefined) return readConfig(path);
  if (!optional)
    throw new UserError(
      `There is no config at ${own}. Run "mcp-script init" to import your servers, or pass --config FILE.`,
    );
  const scriptsDirectory = join(dirname(own), "scripts");
  return {
    path: own,
    exists: false,
    isEmpty: true,
    servers: [],
    skipped: [],
    warnings: [],
    settings: {},
    scriptsDirectory,
    mcpproxy: undefined,
  };
}

export async function readConfig(file: string): Promise<Config> {
  const { path, dialect, servers, skipped, warnings, document } = load(file);
  const misplaced = Object.keys(document).find((key) => key !== "mcpScript" && MISPLACED.test(key));
  if (misplaced)
    throw new UserError(
      `${path}: "${misplaced}" has no effect here. Our settings go under "mcpScript".`,
    );

  const own: Settings =
    document.mcpScript === undefined
      ? {}
      : (await import("./read-settings.js")).readSettings(document.mcpScript, path);
  const isMcpproxy =
    dialect === "mcpproxy" || Object.keys(document).some((key) => key.includes("code_execution"));
  const mcpproxy = isMcpproxy ? readMcpproxySettings(document, path) : undefined;
  const base = mcpproxy?.settings;
  const settings = {
    ...own,
    limits: { ...base?.limits, ...own.limits },
    pool: { ...base?.pool, ...own.pool },
  };
  const scriptsDirectory = resolve(dirname(path), own.scriptsDir ?? "scripts");
  const isEmpty = Object.keys(document).length === 0;
  return {
    path,
    exists: true,
    isEmpty,
    servers,
    skipped,
    warnings,
    settings,
    scriptsDirectory,
    mcpproxy,
  };
}

export function load(path: string): LoadedConfig {
  try {
    return loadConfig(path, { env: process.env, home: homedir(), cwd: process.cwd() });
  } catch (error) {
    throw error instanceof ConfigError ? new UserError(error.message) : error;
  }
}
