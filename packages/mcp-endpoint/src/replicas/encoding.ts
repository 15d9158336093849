import { createHash } from "node:crypto";
import { parseOrUndefined } from "@x/mcp-connection";

/** A store encrypts no keys, so names and session ids go into them as hashes. */
export const hashOf = (text: string) =>
  createHash("sha256").update(text).digest("hex").slice(0, 32);

export const newId = () => crypto.randomUUID().replaceAll("-", "");

export function decode<Value>(bytes: Uint8Array | undefined): Value | undefined {
  return parseOrUndefined(bytes) as Value | undefined;
}

/** The replica that a `requestState` or the id of a question names. */
export function replicaOf(id: unknown): string | undefined {
  return typeof id === "string" ? /^([\da-f]{32})\./.exec(id)?.[1] : undefined;
}
