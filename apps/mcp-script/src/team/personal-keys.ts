import { createHash } from "node:crypto";
import type { Role } from "@x/inspector/protocol";
import { isObject, parseOrUndefined } from "@x/mcp-connection";
import type { Collection, Store } from "@x/store";
import { UserError } from "../common/errors.js";
import { newSecret } from "../http/keys.js";

const FORMAT_VERSION = 1;
/** Lets a scanner for leaked secrets know one. */
const PREFIX = "mcps_";
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.@+|-]{0,199}$/u;

/** Stands for the gateway's own keys, once they have been imported. No person can have it. */
export const GATEWAY = "_gateway";

export interface PersonalKey {
  name: string;
  role: Role;
  /** In ISO 8601. */
  created: string;
}

/** A key has 256 random bits, so a plain hash of it cannot be reversed. */
export const hashOf = (secret: string) => createHash("sha256").update(secret).digest("hex");

/** The keys of a team's members. Only their hashes are stored. */
export class PersonalKeys {
  readonly #store: Store;
  readonly #keys: Collection;
  #view: ReturnType<Collection["view"]> | undefined;

  constructor(store: Store) {
    this.#store = store;
    this.#keys = store.collection("keys", { keys: /^[\da-f]{64}$/ });
  }

  async create(name: string, role: Role): Promise<string> {
    if (!NAME.test(name))
      throw new UserError(
        `${JSON.stringify(name)} cannot be a name. Use up to 200 letters, digits and _ . @ + | -, starting with a letter or digit.`,
      );
    const secret = PREFIX + newSecret();
    await this.#keys.set(hashOf(secret), encodeKey(name, role, new Date()), { durable: true });
    return secret;
  }

  /** Gives how many keys the name had. */
  async revoke(name: string): Promise<number> {
    const own = (await this.#entries()).filter(([, key]) => key.name === name);
    await Promise.all(own.map(([hash]) => this.#keys.delete(hash)));
    return own.length;
  }

  async list(): Promise<PersonalKey[]> {
    const keys = (await this.#entries()).map(([, key]) => key);
    return keys.sort((a, b) => a.name.localeCompare(b.name) || a.created.localeCompare(b.created));
  }

  async find(secret: string): Promise<PersonalKey | undefined> {
    if (secret.startsWith(PREFIX)) return this.findHash(hashOf(secret));
    // An imported key has no prefix. Nor has a token, which must not cost a trip to the database.
    this.#view ??= this.#keys.view();
    await this.#store.ready();
    return decode(this.#view.get(hashOf(secret)));
  }

  /** A known key costs no trip to the database, and works while that is away. A new one works at once. */
  async findHash(hash: string): Promise<PersonalKey | undefined> {
    this.#view ??= this.#keys.view();
    return decode(this.#view.get(hash) ?? (await this.#keys.get(hash)));
  }

  async #entries(): Promise<[string, PersonalKey][]> {
    const entries = (await this.#keys.keys()).map(async (hash) => {
      const key = decode(await this.#keys.get(hash));
      return key ? [[hash, key] as [string, PersonalKey]] : [];
    });
    return (await Promise.all(entries)).flat();
  }
}

export function encodeKey(name: string, role: Role, created: Date): string {
  return JSON.stringify({ version: FORMAT_VERSION, name, role, created: created.toISOString() });
}

function decode(bytes: Uint8Array | undefined): PersonalKey | undefined {
  const stored = parseOrUndefined(bytes);
  if (!isObject(stored) || stored.version !== FORMAT_VERSION) return undefined;
  const { version: _version, ...key } = stored;
  return key as unknown as PersonalKey;
}
