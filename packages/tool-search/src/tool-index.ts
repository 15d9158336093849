import type { NameTable } from "@x/sdk-names";
import { createNameLookup } from "./exact-names.js";
import { buildInvertedIndex } from "./inverted-index.js";
import { readQuery } from "./query.js";
import { rank } from "./rank.js";
import { readTools } from "./tool-text.js";

export interface ToolIndexOptions {
  /**
   * The aliases of a server's tools or, without an argument, of the servers. Where there is no
   * table, they are computed from `servers`.
   */
  names?: ((server?: string) => NameTable | undefined) | undefined;
}

export interface SearchOptions {
  /** At most this many hits. 10 by default. */
  limit?: number;
  /** Only this server's tools. */
  server?: string;
}

export interface SearchHit {
  server: string;
  /** The tool's name, as its server lists it. */
  tool: string;
}

export interface ToolIndex {
  /** Best first. Fewer than `limit`, or none, when no more tools are relevant. */
  search(query: string, options?: SearchOptions): SearchHit[];
}

const MAX_QUERY_LENGTH = 1000;

/** Indexes each server's tools, as `tools/list` gives them. Malformed parts are passed over. */
export function createToolIndex(
  servers: Record<string, readonly unknown[]>,
  options: ToolIndexOptions = {},
): ToolIndex {
  if (typeof servers !== "object" || servers === null || Array.isArray(servers)) {
    throw new TypeError("servers must be an object from each server's name to its tools");
  }
  const catalog = buildInvertedIndex(readTools(servers));
  const { tools } = catalog;
  const toolsNamed = createNameLookup(tools, options.names);
  return {
    search(query, { limit = 10, server } = {}) {
      if (typeof query !== "string") {
        throw new TypeError(`query must be a string, not ${typeof query}`);
      }
      if (!(limit >= 0)) throw new RangeError(`limit must be zero or more, not ${limit}`);
      const text = query.slice(0, MAX_QUERY_LENGTH);
      const allowed = (tool: number) => server === undefined || tools[tool]?.server === server;
      const ranked = rank(readQuery(text, catalog), catalog, allowed);
      return [...new Set([...toolsNamed(text).filter(allowed), ...ranked.slice(0, limit)])]
        .slice(0, limit)
        .flatMap((index) => tools[index] ?? [])
        .map((tool) => ({ server: tool.server, tool: tool.name }));
    },
  };
}
