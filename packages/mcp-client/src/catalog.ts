import { createHash } from "node:crypto";
import { connectionFrom, type Tool } from "@x/mcp-connection";
import { nameTable } from "@x/sdk-names";
import type { SharedTool } from "@x/type-infer";
import { decide, type Policy, ruleMatches, type Verdict } from "./policy.js";
import type { McpScriptClientOptions, ServerEntry } from "./types.js";

/** The tools of one server that filters and policy leave. */
export interface Listing {
  tools: Tool[];
  names: string[];
  byName: Map<string, { tool: Tool; verdict: Exclude<Verdict, "deny"> }>;
  denied: Set<string>;
}

/** Every server's tools, as callers may see them. */
export class Catalog {
  readonly serverNames: readonly string[];
  readonly #servers: Map<string, ServerEntry>;
  readonly #policy: () => Policy;
  readonly #listings = new Map<string, { source: Tool[]; policy: Policy; listing: Listing }>();
  readonly #typeKeys = new WeakMap<Tool, SharedTool>();

  constructor(servers: McpScriptClientOptions["servers"], policy: () => Policy) {
    this.#servers = new Map(
      Object.entries(servers).map(([name, server]) => [name, entryOf(server)]),
    );
    this.serverNames = [...this.#servers.keys()];
    this.#policy = policy;
  }

  entry(server: string): ServerEntry {
    const entry = this.#servers.get(server);
    if (!entry) throw new Error(`server not found: ${server}`);
    return entry;
  }

  /** Without waiting, and so perhaps from a cache. */
  known(server: string): Listing | undefined {
    const tools = this.#servers.get(server)?.connection.knownTools();
    return tools && this.#listingOf(server, tools);
  }

  async live(
    server: string,
    options: { signal?: AbortSignal; refresh?: boolean } = {},
  ): Promise<Listing> {
    return this.#listingOf(server, await this.entry(server).connection.listTools(options));
  }

  /** The known tools of each server that has any list. */
  snapshot(): Record<string, Tool[]> {
    return Object.fromEntries(
      this.serverNames.flatMap((server) => {
        const listing = this.known(server);
        return listing ? [[server, listing.tools]] : [];
      }),
    );
  }

  /** As a script writes it. */
  pathOf(server: string, tool: string): string {
    const toolAlias = nameTable(this.known(server)?.names ?? []).aliases.get(tool);
    return `sdk.${nameTable(this.serverNames).aliases.get(server)}.${toolAlias ?? tool}`;
  }

  typeKey(server: string, tool: Tool): SharedTool {
    let key = this.#typeKeys.get(tool);
    if (key?.server !== server) {
      const { name, description, inputSchema, outputSchema } = tool;
      const definition = digest(JSON.stringify([name, description, inputSchema, outputSchema]));
      const fingerprint = `${digest(this.entry(server).connection.identity)}:${definition}`;
      key = { server, tool: name, definition, fingerprint };
      this.#typeKeys.set(tool, key);
    }
    return key;
  }

  /** Rules that match no tool, and so are probably misspelt. Unknown lists get the benefit of the doubt. */
  idleRules(): string[] {
    const { allow = [], ask = [], deny = [] } = this.#policy();
    const isUsed = (rule: string) =>
      this.serverNames.some((server) => {
        const tools = this.entry(server)
          .connection.knownTools()
          ?.map((tool) => tool.name);
        const toolSpellings = tools
          ? [...nameTable(tools).aliases].flat()
          : rule.split(".").map((_, i, parts) => parts.slice(i).join("."));
        return ruleMatches(rule, this.#spellingsOf(server), toolSpellings);
      });
    return [...allow, ...ask, ...deny].filter((rule) => !isUsed(rule));
  }

  #spellingsOf(server: string): string[] {
    return [server, nameTable(this.serverNames).aliases.get(server) ?? server];
  }

  #listingOf(server: string, source: Tool[]): Listing {
    const policy = this.#policy();
    const cached = this.#listings.get(server);
    if (cached?.source === source && cached.policy === policy) return cached.listing;

    const entry = this.entry(server);
    const servers = this.#spellingsOf(server);
    const { aliases } = nameTable(source.map((tool) => tool.name));
    const listing: Listing = { tools: [], names: [], byName: new Map(), denied: new Set() };
    for (const tool of source) {
      const { name } = tool;
      if (entry.allowsTool?.(name) === false) continue;
      const verdict = decide(policy, tool, servers, [name, aliases.get(name) ?? name]);
      if (verdict === "deny") listing.denied.add(name);
      else {
        listing.tools.push(tool);
        listing.names.push(name);
        listing.byName.set(name, { tool, verdict });
      }
    }
    this.#listings.set(server, { source, policy, listing });
    return listing;
  }
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

function entryOf(server: McpScriptClientOptions["servers"][string]): ServerEntry {
  if ("request" in server) return { connection: connectionFrom(server) };
  return "connection" in server ? server : { connection: server };
}
