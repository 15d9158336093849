// Looks up servers and tools by either name that a script can use: the original or its alias.
import type { Tool } from "@x/schema-to-dts";
import { type NameTable, nameTable } from "@x/sdk-names";
import type { CheckCatalog } from "./types.js";
import type { Callee } from "./values/value.js";

const indexes = new WeakMap<readonly Tool[], { byName: Map<string, Tool>; names: string[] }>();

/** Of several tools with one name, the first counts. */
function indexOf(tools: readonly Tool[]) {
  let index = indexes.get(tools);
  if (!index) {
    const byName = new Map<string, Tool>();
    for (const tool of tools) {
      if (typeof tool?.name === "string" && !byName.has(tool.name)) byName.set(tool.name, tool);
    }
    index = { byName, names: [...byName.keys()] };
    indexes.set(tools, index);
  }
  return index;
}

/** The names of a server's tools or, without `server`, of the servers. */
export function namesIn(catalog: CheckCatalog, server?: string): NameTable {
  return (
    catalog.names?.(server) ??
    nameTable(server === undefined ? catalog.servers() : indexOf(catalog.tools(server) ?? []).names)
  );
}

/** `sdk.server`, as a script would write it. */
export const serverLabel = (catalog: CheckCatalog, server: string): string =>
  `sdk.${namesIn(catalog).aliases.get(server) ?? server}`;

export function findTool(catalog: CheckCatalog, server: string, name: string): Callee | undefined {
  const tools = catalog.tools(server);
  if (!tools) return undefined;
  const names = namesIn(catalog, server);
  const original = names.originalOf(name);
  const tool = original === undefined ? undefined : indexOf(tools).byName.get(original);
  if (!tool) return undefined;
  return { server, tool, label: `${serverLabel(catalog, server)}.${names.aliases.get(tool.name)}` };
}
