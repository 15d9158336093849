import { LRUCache } from "lru-cache";
import type { TypeKey } from "./type-store.js";

// The bounds hold in memory and in a store. They nest, so that a server whose definitions or tool
// names keep changing displaces only its own types.
export const MAX_DEFINITIONS_PER_TOOL = 4;
export const MAX_TOOLS_PER_SERVER = 10_000;
export const MAX_TOOLS = 25_000;

/** Tells apart servers of one name, such as those of two projects. */
export function serverIdOf({ server, fingerprint }: TypeKey): string {
  return `${server.length}:${server}${fingerprint.slice(0, fingerprint.lastIndexOf(":") + 1)}`;
}

/** A tool's values by fingerprint, the last used first. */
type Definitions<Value> = { fingerprint: string; value: Value }[];

/** A value for each key, within the bounds above. What was used longest ago goes first. */
export class TypeCache<Value> {
  readonly #servers = new LRUCache<string, LRUCache<string, Definitions<Value>>>({
    maxSize: MAX_TOOLS,
    sizeCalculation: (tools) => tools.size,
  });

  get(key: TypeKey): Value | undefined {
    const definitions = this.#servers.get(serverIdOf(key))?.get(key.tool) ?? [];
    const index = definitions.findIndex(({ fingerprint }) => fingerprint === key.fingerprint);
    if (index > 0) definitions.unshift(...definitions.splice(index, 1));
    return index < 0 ? undefined : definitions[0]?.value;
  }

  add(key: TypeKey, value: Value): void {
    const id = serverIdOf(key);
    // `max` would allocate room for all the tools at once.
    const tools =
      this.#servers.get(id) ??
      new LRUCache({ maxSize: MAX_TOOLS_PER_SERVER, sizeCalculation: () => 1 });
    const definitions = [{ fingerprint: key.fingerprint, value }, ...(tools.get(key.tool) ?? [])];
    tools.set(key.tool, definitions.slice(0, MAX_DEFINITIONS_PER_TOOL));
    // A server's size is measured only when it is added.
    this.#servers.delete(id);
    this.#servers.set(id, tools);
  }

  *values(): Iterable<Value> {
    for (const tools of this.#servers.values())
      for (const definitions of tools.values()) for (const { value } of definitions) yield value;
  }
}
