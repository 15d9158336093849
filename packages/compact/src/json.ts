export type JsonRecord = Record<string, unknown>;

/** `JSON.stringify` overflows the stack not far beyond this. */
export const MAX_DEPTH = 1000;

export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
