export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Also takes what a store gives: UTF-8 bytes, or nothing. */
export function parseOrUndefined(json: string | Uint8Array | undefined): unknown {
  if (json === undefined) return undefined;
  try {
    return JSON.parse(typeof json === "string" ? json : new TextDecoder().decode(json));
  } catch {
    return undefined;
  }
}
