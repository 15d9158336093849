import { isObject, type JsonObject, parseOrUndefined } from "@x/mcp-connection";

const FORMAT_VERSION = 1;

/** The keys of catalogs and logins. */
export const STATE_KEYS = /^[0-9a-f]{24}\.json$/;

export const encodeState = (state: object): string =>
  JSON.stringify({ ...state, version: FORMAT_VERSION });

/** A value that is missing, damaged or of another version reads as nothing. */
export function decodeState(bytes: Uint8Array | undefined): JsonObject | undefined {
  const state = parseOrUndefined(bytes);
  return isObject(state) && state.version === FORMAT_VERSION ? state : undefined;
}
