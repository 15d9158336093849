import { repairTool } from "@x/mcp-connection";
import type { Collection } from "@x/store";
import { messageOf } from "./errors.js";
import { digest, formerKeysOf } from "./identity.js";
import { decodeState, encodeState, STATE_KEYS } from "./state.js";
import type { ServerSpec, Tool } from "./types.js";
import type { Context } from "./wire.js";

const CATALOGS = { keys: STATE_KEYS, maxEntries: 1000, maxBytes: 256 * 2 ** 20 };

/** The last list of tools seen, in this process or an earlier one. */
export class Catalog {
  readonly #stored: Collection | undefined;
  readonly #view: ReturnType<Collection["view"]> | undefined;
  readonly #key: string;
  readonly #former: { identity: string; catalog: string };
  readonly #log: (line: string) => void;
  readonly #listeners = new Set<(tools: Tool[]) => void>();
  #tools: Tool[] | undefined;
  #formerIdentity: string | undefined;
  /** Settles when the latest list has been written. */
  saved: Promise<void> = Promise.resolve();

  constructor(spec: ServerSpec, identity: string, { name, store, log }: Context) {
    this.#stored = store?.collection("catalogs", CATALOGS);
    this.#view = this.#stored?.view();
    this.#key = digest([name, identity, spec.protocol ?? "auto"]);
    this.#former = formerKeysOf(name, spec);
    this.#log = log;
  }

  get formerIdentity(): string | undefined {
    this.#formerIdentity ??= this.#read(this.#former.catalog) && this.#former.identity;
    return this.#formerIdentity;
  }

  get tools(): Tool[] | undefined {
    this.#tools ??= this.#read(this.#key) ?? this.#read(this.#former.catalog);
    return this.#tools;
  }

  #read(key: string): Tool[] | undefined {
    try {
      const tools = decodeState(this.#view?.get(`${key}.json`))?.tools;
      return Array.isArray(tools) ? tools.flatMap((tool) => repairTool(tool) ?? []) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Returns the array already known if `tools` says the same. */
  update(tools: Tool[]): Tool[] {
    const known = this.tools;
    if (known && JSON.stringify(known) === JSON.stringify(tools)) return known;
    this.#tools = tools;
    this.saved = this.saved
      .then(() => this.#stored?.set(`${this.#key}.json`, encodeState({ tools })))
      .catch((error) => this.#log(`could not cache the tools: ${messageOf(error)}`));
    for (const listener of [...this.#listeners]) {
      try {
        listener(tools);
      } catch (error) {
        this.#log(`could not report changed tools: ${messageOf(error)}`);
      }
    }
    return tools;
  }

  subscribe(listener: (tools: Tool[]) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}
