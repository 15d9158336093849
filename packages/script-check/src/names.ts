import type { Tool } from "@x/schema-to-dts";
import { aliasesFor } from "@x/sdk-names";

/** The entries of one list, by the names that a script can use for them. */
export interface Names<Entry> {
  aliases: string[];
  /** From the original name and from its alias. */
  entries: Map<string, { entry: Entry; alias: string }>;
}

function indexer<Entry>(nameOf: (entry: Entry) => unknown) {
  const indexes = new WeakMap<readonly Entry[], Names<Entry>>();
  return (list: readonly Entry[]): Names<Entry> => {
    let names = indexes.get(list);
    if (names) return names;
    const byName = new Map<string, Entry>();
    for (const entry of list) {
      const name = nameOf(entry);
      if (typeof name === "string" && !byName.has(name)) byName.set(name, entry);
    }
    const aliasOf = aliasesFor(byName.keys());
    names = { aliases: [], entries: new Map() };
    for (const [name, entry] of byName) {
      const found = { entry, alias: aliasOf.get(name) ?? name };
      names.aliases.push(found.alias);
      names.entries.set(name, found).set(found.alias, found);
    }
    indexes.set(list, names);
    return names;
  };
}

export const serverNames = indexer<string>((name) => name);
export const toolNames = indexer<Tool>((tool) => tool?.name);
