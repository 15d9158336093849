// One request to run code, as mcpproxy defines it for MCP, REST and the command line alike.
import type { CallerOptions, Execution, ScriptRequest } from "@x/mcp-client";
import type { App } from "../app.js";
import { RequestError } from "../common/errors.js";
import { MAX_TIMEOUT_MS } from "../mcpproxy/settings.js";

type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function requireEnabled({ config }: App): void {
  if (config.mcpproxy?.isEnabled === false) {
    throw new RequestError(
      "FEATURE_DISABLED",
      'Code execution is disabled. Set "enable_code_execution": true in the config.',
    );
  }
}

/** Throws a {@link RequestError} for a request that cannot be run. A failed script is a result. */
export async function runCodeRequest(
  app: App,
  body: Fields,
  caller: CallerOptions & Pick<ScriptRequest, "withTypes">,
): Promise<Execution> {
  requireEnabled(app);
  const [code, script, language, resume] = ["code", "script", "language", "resume"].map((name) =>
    text(body, name),
  );
  if (code !== undefined ? script !== undefined : script === undefined && resume === undefined) {
    throw new RequestError("INVALID_REQUEST", "Provide exactly one of code and script.");
  }
  const input = body.input ?? undefined;
  if (input !== undefined && !isFields(input))
    throw new RequestError("INVALID_REQUEST", "input must be a JSON object.");
  refuseNearMisses(body, "");
  const { allowedServers, ...limits } = readOptions(body.options ?? {});
  limits.timeoutMs ??= app.config.mcpproxy?.timeoutMs;

  const stored = script === undefined ? undefined : await app.scripts.read(script);
  if (stored && language !== undefined && language !== stored.language) {
    const message = `Stored script "${script}" is ${stored.language}, not ${JSON.stringify(language)}. Supported languages: javascript, typescript`;
    throw new RequestError("INVALID_LANGUAGE", message);
  }
  await app.policy.refresh();
  return app.client.executeScript({
    withTypes: false,
    ...caller,
    code,
    language,
    ...stored,
    input,
    resume,
    limits,
    allowedServers,
  });
}

/** What the three front ends add to `ok` and the value or error. Each is left out unless it has something to say. */
export function extrasOf({ ok, logs, warnings, calls, replayed, runId }: Execution): object {
  return { logs, warnings, calls, replayed, runId: !ok ? runId : undefined };
}

function text(body: Fields, name: string): string | undefined {
  const value = body[name] ?? "";
  if (typeof value !== "string")
    throw new RequestError("INVALID_REQUEST", `${name} must be a string.`);
  return value || undefined;
}

const RESTRICTIONS = Object.entries({
  "options.timeout_ms": /^timeout(ms)?$/i,
  "options.max_tool_calls": /^max(tool)?calls?$/i,
  "options.allowed_servers": /^allow(ed)?servers?$/i,
});

/** Unknown fields are ignored, but a script must not run without a restriction that its caller meant. */
function refuseNearMisses(fields: Fields, prefix: string): void {
  for (const [name, value] of Object.entries(fields)) {
    const letters = name.replace(/[-_]/g, "");
    const [meant] = RESTRICTIONS.find(([, pattern]) => pattern.test(letters)) ?? [];
    if (meant === undefined || meant === prefix + name || value === null) continue;
    throw new RequestError(
      "INVALID_OPTIONS",
      `${prefix}${name.slice(0, 100)} is not a field. Use ${meant}.`,
    );
  }
}

function readOptions(options: unknown) {
  if (!isFields(options)) throw new RequestError("INVALID_OPTIONS", "options must be an object.");
  refuseNearMisses(options, "options.");
  const integer = (name: string, min: number, max: number, range: string) => {
    const value = options[name] ?? undefined;
    if (
      value === undefined ||
      (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max)
    )
      return value;
    throw new RequestError(
      "INVALID_OPTIONS",
      `${name} must be an integer ${range}, not ${JSON.stringify(value)}.`,
    );
  };
  const allowedServers = options.allowed_servers ?? [];
  if (
    !Array.isArray(allowedServers) ||
    !allowedServers.every((server) => typeof server === "string")
  ) {
    throw new RequestError("INVALID_OPTIONS", "allowed_servers must be an array of strings.");
  }
  return {
    timeoutMs: integer("timeout_ms", 1, MAX_TIMEOUT_MS, `between 1 and ${MAX_TIMEOUT_MS}`),
    maxToolCalls: integer("max_tool_calls", 0, Number.MAX_SAFE_INTEGER, "of 0 or more"),
    allowedServers,
  };
}

/** For `tools/list` and the OpenAPI document. */
export const CODE_REQUEST_SCHEMA = {
  type: "object",
  properties: {
    code: { type: "string", description: "The script. Give this or script." },
    script: { type: "string", description: "The name of a stored script." },
    language: { type: "string", enum: ["javascript", "typescript"], default: "javascript" },
    input: { type: "object", description: "The script's `input`." },
    resume: {
      type: "string",
      description: "The runId of an earlier run, whose finished calls are not repeated.",
    },
    options: {
      type: "object",
      properties: {
        timeout_ms: { type: "integer", minimum: 1, maximum: MAX_TIMEOUT_MS },
        max_tool_calls: { type: "integer", minimum: 0 },
        allowed_servers: { type: "array", items: { type: "string" } },
      },
    },
  },
} as const;
