import { dirname, isAbsolute } from "node:path";
import { DIALECTS, type DialectName } from "./dialects.js";
import { EntryProblem } from "./errors.js";
import { type ReferenceContext, toTemplate } from "./host-references.js";
import { printTemplate } from "./references.js";
import { splitWords } from "./self.js";
import { Settings, scalar } from "./settings.js";
import { toolFilters } from "./tool-filters.js";
import type { KeyPath, OAuthSettings, ServerEntry } from "./types.js";
import {
  type Fields,
  fieldsOf,
  isFields,
  listOf,
  mapValues,
  unlessEmpty,
  withoutUndefined,
} from "./values.js";

export interface EntryContext extends ReferenceContext {
  name: string;
  dialect: DialectName;
  warn(problem: EntryProblem): void;
}

const TRANSPORTS = new Map([
  ["stdio", "stdio"],
  ["local", "stdio"],
  ["http", "http"],
  ["streamablehttp", "http"],
  ["sse", "sse"],
  ["remote", "remote"],
  ["auto", undefined],
] as const);

/** One server as any host writes it, in our dialect; or "disabled". Reads no environment. */
export function translateEntry(raw: unknown, context: EntryContext): ServerEntry | "disabled" {
  if (!isFields(raw)) throw new EntryProblem('must be an object with a "command" or a "url".');
  if (raw.disabled === true || raw.enabled === false) return "disabled";
  const settings = new Settings(flatten(raw), context.warn);
  if (settings.flag("disabled") || settings.flag("quarantined")) return "disabled";
  if (settings.flag("enabled") === false) return "disabled";

  const protocol = (["legacy", "modern"] as const).find((p) => p === settings.value("protocol"));
  const transport = transportOf(settings, protocol === undefined);
  return withoutUndefined({
    ...(transport === "stdio" ? local(settings, context) : remote(settings, transport, context)),
    protocol,
    ...timeouts(settings, context),
    ...toolFilters(settings, context),
  });
}

/** Lifts what some hosts nest: Zed's old `command`, a `transport` object, OpenCode's timeouts. */
function flatten(raw: Fields): Fields {
  let flat = raw;
  if (isFields(raw.transport)) flat = { ...flat, transport: null, ...raw.transport };
  if (isFields(raw.command)) {
    const { path, ...rest } = raw.command;
    flat = { ...flat, ...rest, command: path ?? null };
  }
  if (isFields(raw.timeout)) {
    const { startup = null, execution = null } = raw.timeout;
    flat = { ...flat, timeout: null, startupTimeoutMs: startup, toolTimeoutMs: execution };
  }
  return flat;
}

/** mcpproxy names the transport in `protocol`, where we name the handshake. */
function transportOf(settings: Settings, protocolIsTransport: boolean) {
  const key = protocolIsTransport && !settings.field("type") ? "protocol" : "type";
  const written =
    settings
      .text(key)
      ?.toLowerCase()
      .replace(/[\s_-]/g, "") ?? "auto";
  const known = [...TRANSPORTS].find(([spelling]) => spelling === written);
  if (!known) {
    const valid = key === "type" ? '"stdio", "http" or "sse"' : '"auto", "legacy" or "modern"';
    throw settings.problem(key, `must be ${valid}.`);
  }
  if (known[1]) return known[1];
  if (settings.field("httpUrl")) return "http";
  if (settings.field("url") && settings.field("command")) {
    throw new EntryProblem('has both a "command" and a "url". Remove one, or set "type".');
  }
  if (settings.field("url")) return "remote";
  if (settings.field("command")) return "stdio";
  throw new EntryProblem(
    settings.field("settings")
      ? "is supplied by an editor extension, so only the editor can start it."
      : 'needs a "command" to start or a "url" to connect to.',
  );
}

function template(text: string, at: KeyPath, context: EntryContext): string {
  try {
    return toTemplate(text, context);
  } catch (error) {
    throw error instanceof EntryProblem ? new EntryProblem(error.message, at) : error;
  }
}

const optional = (name: string) => printTemplate([{ kind: "optional", name }]);

function local(settings: Settings, context: EntryContext): ServerEntry {
  const [command, ...args] = commandLine(settings, context.dialect);
  if (!command) throw new EntryProblem('needs a "command" to start.');
  refuseIsolated(settings, command, context.document);

  const path = (key: "cwd" | "envFile" | "baseDir") => {
    const text = settings.text(key);
    return text && template(text, [key], context);
  };
  // Hosts start a project's servers in that project, and relative arguments depend on it.
  const project = context.project && printTemplate([context.project]);
  const cwd = path("cwd") ?? project;
  const envFile = path("envFile");
  const base =
    context.dialect === "mcp-script"
      ? printTemplate([dirname(context.path)])
      : "${workspaceFolder}";
  const mayBeRelative = (text?: string) =>
    text !== undefined && !isAbsolute(text) && !/^(~|\$\{(workspaceFolder|userHome)\})/.test(text);
  const passed = listOf(settings.value("envVars"))
    .map((item, index) => scalar(isFields(item) ? item.name : item, ["env_vars", index]))
    .map((name) => [name, optional(name)]);
  return {
    command: template(command, ["command"], context),
    args: args.map((arg, index) => template(arg, ["args", index], context)),
    env: unlessEmpty({
      ...Object.fromEntries(passed),
      ...mapValues(settings.map("env"), (text, key) => template(text, ["env", key], context)),
    }),
    envFile,
    cwd,
    baseDir: [cwd, envFile].some(mayBeRelative) ? (path("baseDir") ?? project ?? base) : undefined,
  };
}

function commandLine(settings: Settings, dialect: DialectName): string[] {
  const args = settings.list("args");
  if (Array.isArray(settings.value("command"))) {
    return [...(settings.list("command") ?? []), ...(args ?? [])];
  }
  const command = settings.text("command") ?? "";
  // Cursor takes a whole command line here. A path with spaces in it is no such line.
  const isLine = (!args || dialect === "cursor") && /^[\w.-]+ /.test(command);
  return [...(isLine ? splitWords(command) : [command]), ...(args ?? [])];
}

/** Starting a server that its host confines would quietly set it free. */
function refuseIsolated(settings: Settings, command: string, document: Fields): void {
  const own = fieldsOf(settings.value("isolation")).enabled;
  const inDocker = command !== "docker" && (own ?? fieldsOf(document.docker_isolation).enabled);
  if (inDocker === true || settings.flag("sandboxEnabled")) {
    throw new EntryProblem(
      "is set to run in its host's sandbox, which mcp-script cannot provide. Start it with a command that confines it, such as docker run, or turn that setting off.",
    );
  }
}

function remote(
  settings: Settings,
  transport: "http" | "sse" | "remote",
  context: EntryContext,
): ServerEntry {
  const url = settings.text("httpUrl") ?? settings.text("url");
  if (!url) throw new EntryProblem('needs a "url" to connect to.');
  const provider = settings.text("authProviderType") ?? "dynamic_discovery";
  if (settings.field("headersHelper") || provider !== "dynamic_discovery") {
    throw settings.problem(
      provider === "dynamic_discovery" ? "headersHelper" : "authProviderType",
      'is a way to sign in that only its host has. Use "headers" or "oauth".',
    );
  }
  const token = settings.text("bearerToken");
  const name = settings.text("bearerTokenEnvVar");
  const headers = {
    ...mapValues(settings.map("headers"), (text, key) => template(text, ["headers", key], context)),
    ...mapValues(settings.map("envHttpHeaders"), optional),
    ...(token && { Authorization: template(`Bearer ${token}`, ["bearer_token"], context) }),
    ...(name && { Authorization: printTemplate(["Bearer ", { kind: "env", name }]) }),
  };
  // Gemini's `url` long meant SSE, and now means either.
  const implied = context.dialect === "gemini" && /\/sse\/?(\?|$)/.test(url) ? "sse" : undefined;
  return {
    type: transport !== "remote" ? transport : context.dialect === "codex" ? "http" : implied,
    url: template(url, ["url"], context),
    headers: unlessEmpty(headers),
    oauth: unlessEmpty(oauth(settings, context)),
  };
}

function oauth(settings: Settings, context: EntryContext): OAuthSettings {
  const written = Object.entries(fieldsOf(settings.value("oauth")));
  const values = new Map(
    written.map(([key, value]) => [key.toLowerCase().replace("_", ""), value]),
  );
  const text = (key: string, value = values.get(key.toLowerCase())) => {
    const at = ["oauth", key];
    const words = [value ?? []].flat().map((word) => scalar(word, at));
    return template(words.join(" "), at, context) || undefined;
  };
  const port = text("callbackPort") ?? /:(\d+)(\/|$)/.exec(text("redirectUri") ?? "")?.[1];
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new EntryProblem("must be a port number.", ["oauth", "callbackPort"]);
  }
  return withoutUndefined({
    clientId: text("clientId"),
    clientSecret: text("clientSecret"),
    scope: text("scope") ?? text("scopes") ?? text("scopes", settings.value("scopes")),
    callbackPort: Number(port) || undefined,
  });
}

function timeouts(settings: Settings, { dialect }: EntryContext): ServerEntry {
  // Where the host is unknown the size tells the unit: nobody allows a tool under a second,
  // and Cline, known by its approval lists, allows up to 3,600 seconds.
  const largestSeconds = settings.field("alwaysAllow") ? 3600 : 999;
  const guess = Number(settings.duration("timeout", 1)) <= largestSeconds ? "s" : "ms";
  const plain = settings.duration(
    "timeout",
    (DIALECTS[dialect].timeoutUnit ?? guess) === "s" ? 1000 : 1,
  );
  const [startup, tool] = dialect === "opencode" ? [plain, undefined] : [undefined, plain];
  return {
    startupTimeoutMs:
      settings.duration("startupTimeoutSec", 1000) ??
      settings.duration("startupTimeoutMs", 1) ??
      startup,
    toolTimeoutMs:
      settings.duration("toolTimeoutSec", 1000) ?? settings.duration("toolTimeoutMs", 1) ?? tool,
  };
}
