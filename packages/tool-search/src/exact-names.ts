import { aliasesFor, type NameTable } from "@x/sdk-names";
import type { IndexedTool } from "./catalog.js";

/** Case and punctuation aside, `sdk.my_docs["get-page"]` and `my.docs/getPage` are one name. */
const squash = (name: string) => name.toLowerCase().replace(/[\0-/:-`{-\x7f]+/g, "");

/** Returns a function from a query to the tools that it names, the closest spelling first. */
export function createNameLookup(
  tools: IndexedTool[],
  tableOf?: (server?: string) => NameTable | undefined,
): (query: string) => number[] {
  const byName = new Map<
    string,
    { index: number; name: string; alias: string; server: string }[]
  >();
  const namesByServer = new Map<string, string[]>();
  for (const { server, name } of tools) append(namesByServer, server, name);
  const serverAliases = tableOf?.()?.aliases ?? aliasesFor(namesByServer.keys());
  const aliases = new Map(
    [...namesByServer].map(([server, names]) => [
      server,
      tableOf?.(server)?.aliases ?? aliasesFor(names),
    ]),
  );
  tools.forEach(({ server, name }, index) => {
    const alias = aliases.get(server)?.get(name) ?? name;
    for (const key of new Set([squash(name), squash(alias)])) {
      append(byName, key, { index, name, alias, server });
    }
  });
  const prefixes = [...namesByServer.keys()].flatMap((server) =>
    [...new Set([squash(server), squash(serverAliases.get(server) ?? server)])].map((prefix) => ({
      server,
      prefix,
    })),
  );

  return (query) => {
    const call = query.replace(/^\W*await\s+/, "").replace(/(?<=[\w\]])\(.*/s, "");
    const key = squash(call);
    const found = [...(byName.get(key) ?? []).filter(({ name }) => key || name === query)];
    if (call !== query) found.push(...(byName.get(squash(query)) ?? []));
    for (const rest of new Set([key, key.replace(/^(?:sdk|mcp)/, "")])) {
      for (const { server, prefix } of prefixes) {
        if (!rest.startsWith(prefix) || !rest) continue;
        const named = byName.get(rest.slice(prefix.length)) ?? [];
        found.push(...named.filter((tool) => tool.server === server));
      }
    }
    const closeness = ({ name, alias, server }: (typeof found)[number]) =>
      (name === query ? 4 : 0) +
      (call.includes(name) || call.includes(alias) ? 2 : 0) +
      (call.includes(server) ? 1 : 0);
    return found.sort((a, b) => closeness(b) - closeness(a)).map(({ index }) => index);
  };
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
