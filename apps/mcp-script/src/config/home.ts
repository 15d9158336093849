import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Holds the default config and all state: learned types, catalogs, logins, journals and activity. */
export function homeDirectory(): string {
  const { MCP_SCRIPT_HOME, LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (MCP_SCRIPT_HOME) return resolve(MCP_SCRIPT_HOME);
  if (process.platform === "win32")
    return join(LOCALAPPDATA || join(homedir(), "AppData", "Local"), "mcp-script");
  if (process.platform === "darwin")
    return join(homedir(), "Library", "Application Support", "mcp-script");
  return join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "mcp-script");
}

export function inHome(
  name: "config.json" | "types" | "journals" | "activity" | "api-key.json",
): string {
  return join(homeDirectory(), name);
}
