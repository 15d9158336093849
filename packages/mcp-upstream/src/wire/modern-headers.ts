import { isObject } from "./json.js";

const HEADER_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PLAIN_VALUE = /^[!-~]([\t -~]*[!-~])?$/;

function encode(value: string): string {
  const looksEncoded = value.startsWith("=?base64?") && value.endsWith("?=");
  if (PLAIN_VALUE.test(value) && !looksEncoded) return value;
  return `=?base64?${Buffer.from(value).toString("base64")}?=`;
}

/** Revision 2026-07-28 over HTTP repeats, as headers, the arguments marked `x-mcp-header`. */
export function paramHeaders(schema: unknown, value: unknown): Record<string, string> {
  if (!isObject(schema)) return {};
  if (isObject(value) && isObject(schema.properties)) {
    const headers = {};
    for (const [key, property] of Object.entries(schema.properties)) {
      if (Object.hasOwn(value, key)) Object.assign(headers, paramHeaders(property, value[key]));
    }
    return headers;
  }
  const name = schema["x-mcp-header"];
  const primitive = ["string", "number", "boolean"].includes(typeof value);
  if (!primitive || typeof name !== "string" || !HEADER_TOKEN.test(name)) return {};
  return { [`Mcp-Param-${name}`]: encode(String(value)) };
}
