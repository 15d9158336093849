import { type NameTable, nameTable } from "@x/sdk-names";
import type { IndexedTool } from "./inverted-index.js";

/** Case and punctuation aside, `sdk.my_docs["get-page"]` and `my.docs/getPage` are one name. */
const squash = (name: string) => name.toLowerCase().replace(/[\0-/:-`{-\x7f]+/g, "");

/** Returns a function from a query to the tools that it names, the closest spelling first. */
export function createNameLookup(
  tools: IndexedTool[],
  tableOf?: (server?: string) => NameTable | undefined,
): (query: string) => number[] {
  const namesByServer = new Map<string, string[]>();
  for (const { server, name } of tools) append(namesByServer, server, name);
  const aliasOf = (name: string, siblings: string[] = [], server?: string) =>
    (tableOf?.(server) ?? nameTable(siblings)).aliases.get(name) ?? name;
  const byName = new Map<string, (IndexedTool & { index: number; alias: string })[]>();
  tools.forEach((tool, index) => {
    const alias = aliasOf(tool.name, namesByServer.get(tool.server), tool.server);
    for (const key of new Set([tool.name, alias].map(squash)))
      append(byName, key, { ...tool, index, alias });
  });
  const servers = [...namesByServer.keys()];
  const prefixes = servers.flatMap((server) =>
    [...new Set([server, aliasOf(server, servers)].map(squash))].map((prefix) => ({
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
