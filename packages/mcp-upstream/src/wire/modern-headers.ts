import { isObject, type JsonObject, LongInteger } from "@x/mcp-connection";

export const MODERN_REVISION = "2026-07-28";
const HEADER_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PLAIN_VALUE = /^[!-~]([\t -~]*[!-~])?$/;

function encode(value: string): string {
  const looksEncoded = value.startsWith("=?base64?") && value.endsWith("?=");
  if (PLAIN_VALUE.test(value) && !looksEncoded) return value;
  return `=?base64?${Buffer.from(value).toString("base64")}?=`;
}

/** The arguments that the schema marks with `x-mcp-header`. */
function paramHeaders(schema: unknown, value: unknown): Record<string, string> {
  if (!isObject(schema)) return {};
  if (isObject(value) && isObject(schema.properties)) {
    const headers = {};
    for (const [key, property] of Object.entries(schema.properties)) {
      if (Object.hasOwn(value, key)) Object.assign(headers, paramHeaders(property, value[key]));
    }
    return headers;
  }
  const name = schema["x-mcp-header"];
  const primitive =
    ["string", "number", "boolean"].includes(typeof value) || value instanceof LongInteger;
  if (!primitive || typeof name !== "string" || !HEADER_TOKEN.test(name)) return {};
  return { [`Mcp-Param-${name}`]: encode(String(value)) };
}

/** Revision 2026-07-28 repeats parts of a request as HTTP headers, for proxies to route by. */
export function modernHeaders(method: string, params: JsonObject, inputSchema: unknown) {
  const name = params.name ?? params.uri ?? params.taskId;
  return {
    "mcp-protocol-version": MODERN_REVISION,
    "mcp-method": method,
    ...(typeof name === "string" && { "mcp-name": encode(name) }),
    ...paramHeaders(inputSchema, params.arguments),
  };
}
