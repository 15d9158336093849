import { ConfigError, quote } from "../errors.js";
import type { Source } from "../file/source.js";
import { intendedKey, isServer } from "../servers/keys.js";
import { type Fields, fieldsOf, isFields, valueAt } from "../values.js";
import type { DialectName } from "./dialects.js";
import { locate } from "./known-files.js";

export interface Layout {
  dialect: DialectName;
  /** The keys that lead to the server list, when the file has one. */
  listAt?: readonly string[];
  /** The project that the file belongs to, when its location says so. */
  project?: string;
  warnings: string[];
}

const LIST_KEYS = ["mcpServers", "mcp_servers", "context_servers", "servers"];

const LISTS = [
  ...LIST_KEYS.map((key) => [key]),
  ["mcp", "servers"],
  ["settings", "mcp", "servers"],
  ["customizations", "vscode", "mcp", "servers"],
  ["mcp.servers"],
  ["amp.mcpServers"],
  ["mcp"],
];

const MAX_WARNINGS = 20;

const GEMINI_SETTINGS = ["selectedAuthType", "contextFileName", "general", "security", "ui"];
const MCPPROXY_SETTING = /^(listen|data_dir|enable_code_execution|code_execution_\w+)$/;

export function detectLayout(source: Source, home: string): Layout {
  const { document } = source;
  const { host, project } = locate(source.path, home);
  const lists = LISTS.filter((at) => isListAt(document, at));
  const filled = lists.filter((at) => Object.keys(valueAt(document, at) ?? {}).length > 0);
  const listAt = filled[0] ?? lists[0] ?? (isBareList(document) ? [] : undefined);
  const dialect = dialectOf(source, listAt, host);

  const warnings = filled.slice(1).map((at) => {
    const fix = `Move its servers to ${quote(listAt?.join(".") ?? "")}.`;
    return `${source.where(at)}: ${quote(at.join("."))} is a second server list and is not read. ${fix}`;
  });
  for (const [key, value] of listAt?.length === 0 ? [] : Object.entries(document)) {
    const fault = strayKeyFault(key, value, dialect);
    if (!fault) continue;
    const message = `${source.where([key])}: ${quote(key)} ${fault}`;
    if (!listAt) throw new ConfigError("INVALID", message);
    if (warnings.push(message) >= MAX_WARNINGS) break;
  }
  return { dialect, listAt, project, warnings };
}

/** Why a key at the top of the file looks like servers that would otherwise be lost. */
function strayKeyFault(key: string, value: unknown, dialect: DialectName): string | undefined {
  if (/^mcp($|\.|Script$)/.test(key)) return undefined;
  if (LIST_KEYS.includes(key)) {
    return typeof value === "object" ? undefined : "must be an object with a key for each server.";
  }
  // Hosts have settings of their own with a `command` or a `url`.
  if (isServer(value) && (dialect === "mcp-script" || dialect === "claude-desktop")) {
    return 'looks like a server, but is outside the list. Move it into "mcpServers".';
  }
  const holdsServers = typeof value === "object" && Object.values(value ?? {}).some(isServer);
  const meant = holdsServers && intendedKey(key, LIST_KEYS);
  return meant ? `is not read. Did you mean ${quote(meant)}?` : undefined;
}

function isListAt(document: Fields, at: readonly string[]): boolean {
  const value = valueAt(document, at);
  if (at.join() === "mcp") return Object.values(fieldsOf(value)).some(isServer);
  if (at[0] === "mcp" && isServer(value)) return false;
  return typeof value === "object" && value !== null;
}

/** Plugins and READMEs leave out the outer key. */
function isBareList(document: Fields): boolean {
  const values = Object.values(document);
  return !("mcpScript" in document) && values.some(isServer) && values.every(isFields);
}

function dialectOf(source: Source, listAt: Layout["listAt"], host?: DialectName): DialectName {
  const { document } = source;
  const key = listAt?.at(-1) ?? "mcpServers";
  const list = listAt && valueAt(document, listAt);
  const entries = Object.values(list ?? {}).filter(isFields);
  const some = (...keys: string[]) => entries.some((entry) => keys.some((k) => k in entry));
  const settings = (...keys: string[]) => keys.some((k) => k in document);

  if (key === "mcp_servers" || (source.format === "toml" && !listAt)) return "codex";
  if (key === "context_servers") return "zed";
  if (key === "mcp" || /opencode\.ai/.test(JSON.stringify(document.$schema ?? ""))) {
    return "opencode";
  }
  if (key.endsWith("servers")) {
    const typed = entries.some(({ type }) => type === "local" || type === "remote");
    return listAt?.[0] === "mcp" && (typed || host === "opencode") ? "opencode" : "vscode";
  }
  if (Array.isArray(list)) return "mcpproxy";
  if (host && !(listAt && ["vscode", "zed", "opencode", "codex"].includes(host))) return host;

  // Many hosts share `mcpServers`, and ours reads what most of them write. Entries get pasted from
  // one to another, so only a host's own settings are proof enough to expand less than we do.
  if (Object.keys(document).some((k) => MCPPROXY_SETTING.test(k)) && !listAt) return "mcpproxy";
  if (settings("globalShortcut", "preferences")) return "claude-desktop";
  if (settings("projects", "numStartups")) return "claude-code";
  const hasBareVariable = entries.some(({ env }) =>
    Object.values(fieldsOf(env)).some((v) => typeof v === "string" && /^\$[A-Z_]\w*$/.test(v)),
  );
  const isGemini =
    settings(...GEMINI_SETTINGS) ||
    some("httpUrl", "trust") ||
    (hasBareVariable &&
      (some("includeTools", "excludeTools") || /settings\.json$/i.test(source.path)));
  return isGemini ? "gemini" : "mcp-script";
}
