import { aliasesFor } from "./aliases.js";
import { nearestName } from "./nearest.js";

const MAX_LISTED_NAMES = 20;

/** A list of sibling names, looked up by either spelling. */
export interface NameTable {
  aliases: ReadonlyMap<string, string>;
  /** The original that `name` is, or is the alias of. */
  originalOf(name: string): string | undefined;
  /** A sentence for someone who asked for `name` in vain. */
  suggest(name: string): string;
  /** The names that pass `keep`, each with the alias that it has here. */
  filter(keep: (name: string) => boolean): NameTable;
}

const tables = new WeakMap<readonly string[], NameTable>();

/** Built once for each array, so do not change the array afterwards. */
export function nameTable(names: readonly string[]): NameTable {
  let table = tables.get(names);
  if (!table) {
    const aliases = aliasesFor(names);
    table = tableOf(new Map(names.map((name) => [name, aliases.get(name) ?? name])));
    tables.set(names, table);
  }
  return table;
}

function tableOf(aliases: ReadonlyMap<string, string>): NameTable {
  const originals = new Map<string, string>();
  for (const [name, alias] of aliases) originals.set(name, name).set(alias, name);
  return {
    aliases,
    originalOf: (name) => originals.get(name),
    filter: (keep) => tableOf(new Map([...aliases].filter(([name]) => keep(name)))),
    suggest(name) {
      const nearest = nearestName(name, aliases.values());
      if (nearest !== undefined) return `Did you mean ${nearest}?`;
      const listed = [...aliases.values()].slice(0, MAX_LISTED_NAMES);
      const more = aliases.size > listed.length ? ` and ${aliases.size - listed.length} more` : "";
      return `It has: ${listed.join(", ") || "nothing"}${more}.`;
    },
  };
}
