import { randomBytes } from "node:crypto";
import type { Role } from "@x/inspector/protocol";
import { isObject, parseOrUndefined } from "@x/mcp-connection";
import type { Store } from "@x/store";
import { UserError } from "../common/errors.js";
import { isReplicated } from "../config/home.js";

const FORMAT_VERSION = 1;
const LOCK_WAIT_MS = 15_000;

const keysIn = (store: Store) => store.collection("", { keys: /^(api|approver)-key\.json$/ });

export const newSecret = () => randomBytes(32).toString("hex");

/** The key in the role's environment variable, or else the stored one, if there is one. */
export async function findKey(store: Store, role: Role): Promise<string | undefined> {
  const variable = `MCP_SCRIPT_${role.toUpperCase()}_KEY`;
  const given = process.env[variable]?.trim();
  if (given || isReplicated()) return given || undefined;
  const stored = await keysIn(store).get(`${role}-key.json`);
  if (!stored) return undefined;
  const key = keyIn(stored);
  if (key) return key;
  throw new UserError(
    `${role}-key.json in the state folder holds no key that this release can read. Delete it, or set ${variable}.`,
  );
}

/** The key in a key file. */
export function keyIn(stored: Uint8Array): string | undefined {
  const file = parseOrUndefined(stored);
  if (!isObject(file) || file.version !== FORMAT_VERSION) return undefined;
  return typeof file.key === "string" && file.key !== "" ? file.key : undefined;
}

/** Like {@link findKey}, but makes the key on first use. */
export async function obtainKey(store: Store, role: Role): Promise<string> {
  if (isReplicated() && !(await findKey(store, role)))
    throw new UserError(
      `A database keeps only the hashes of keys, so none can be shown. An imported one still works. Make one with "mcp-script key create NAME${role === "approver" ? " --approver" : ""}".`,
    );
  try {
    return (await findKey(store, role)) ?? (await createKey(store, role));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot keep the key in the state folder: ${(error as Error).message}`);
  }
}

/** Under a lock, so that processes which start together end up with the same key. */
async function createKey(store: Store, role: Role): Promise<string> {
  const lock = await store.lock("keys", { waitMs: LOCK_WAIT_MS });
  if (!lock) throw new Error("another process is making one, and has not finished.");
  try {
    const existing = await findKey(store, role);
    if (existing) return existing;
    const key = newSecret();
    const text = `${JSON.stringify({ version: FORMAT_VERSION, key })}\n`;
    await keysIn(store).set(`${role}-key.json`, text, { durable: true });
    return key;
  } finally {
    await lock.release();
  }
}
