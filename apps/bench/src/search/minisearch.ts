import type { SearchHit } from "@x/tool-search";
import { loadPeer } from "../harness/index.js";

export interface Tool {
  name: string;
  description?: string;
  inputSchema?: { properties?: Record<string, { description?: string }> };
}
export type Servers = Record<string, Tool[]>;

interface Module {
  default: new (
    options: object,
  ) => { addAll(documents: object[]): void; search(query: string): SearchHit[] };
}

/** MiniSearch's BM25 over the same text, with camelCase split and names boosted. */
export async function loadMiniSearch() {
  const { default: MiniSearch } = await loadPeer<Module>("minisearch");
  return (servers: Servers) => {
    const index = new MiniSearch({
      fields: ["words", "server", "description", "parameters"],
      storeFields: ["server", "tool"],
      searchOptions: { boost: { words: 2 } },
    });
    index.addAll(
      Object.entries(servers).flatMap(([server, tools]) =>
        tools.map(({ name, description, inputSchema }) => ({
          id: `${server}/${name}`,
          server,
          tool: name,
          words: name.replace(/([a-z])([A-Z])/g, "$1 $2"),
          description,
          parameters: Object.entries(inputSchema?.properties ?? {})
            .map(([key, schema]) => `${key} ${schema.description ?? ""}`)
            .join(" "),
        })),
      ),
    );
    return { search: (query: string) => index.search(query).slice(0, 10) };
  };
}
