import { UserError } from "../common/errors.js";
import type { Settings } from "../config/settings-schema.js";

export const MAX_TIMEOUT_MS = 600_000;

export interface McpproxySettings {
  isEnabled: boolean;
  /** A default, not a ceiling: mcpproxy lets a caller ask for more. */
  timeoutMs: number | undefined;
  settings: Settings;
  /** The key that its REST callers already send. A secret. */
  apiKey: string | undefined;
  listen: string | undefined;
}

/** The keys of an mcpproxy config that have an effect here. */
export const MCPPROXY_KEY =
  /^(api_key|listen|enable_code_execution|code_execution_(timeout_ms|max_tool_calls|max_parallel|pool_size))$/;

/** The code-execution and HTTP keys of an mcpproxy config, as our settings. */
export function readMcpproxySettings(
  document: Record<string, unknown>,
  file: string,
): McpproxySettings {
  /** mcpproxy reads 0 as "not set". */
  function integer(name: string, max: number): number | undefined {
    const key = `code_execution_${name}`;
    const value = document[key] ?? 0;
    if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= max)
      return value || undefined;
    throw new UserError(
      `${file}: ${key} must be an integer up to ${max}, not ${JSON.stringify(value)}.`,
    );
  }
  function text(key: string): string | undefined {
    const value = document[key] ?? "";
    if (typeof value === "string") return value.trim() || undefined;
    throw new UserError(`${file}: ${key} must be a string.`);
  }
  const enabled = document.enable_code_execution ?? true;
  if (typeof enabled !== "boolean")
    throw new UserError(`${file}: enable_code_execution must be true or false.`);
  return {
    isEnabled: enabled,
    apiKey: text("api_key"),
    listen: text("listen"),
    timeoutMs: integer("timeout_ms", MAX_TIMEOUT_MS),
    settings: {
      // Scripts written for mcpproxy never had a CPU limit, and had no reason to spare memory.
      limits: {
        cpuMs: MAX_TIMEOUT_MS,
        memoryMb: 256,
        maxToolCalls: integer("max_tool_calls", Number.MAX_SAFE_INTEGER) ?? 0,
        maxParallel: integer("max_parallel", 32),
      },
      pool: { maxRunning: integer("pool_size", 100) ?? 10 },
    },
  };
}
