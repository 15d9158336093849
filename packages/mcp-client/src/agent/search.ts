import { estimateTokens } from "@x/compact";
import type { Tool } from "@x/mcp-connection";
import type { Docs } from "@x/schema-to-dts";
import { nameTable } from "@x/sdk-names";
import type { SearchHit, ToolIndex } from "@x/tool-search";
import type { McpScriptClient } from "../client.js";
import { settlesWithin } from "../deadline.js";
import type { ScriptLibrary } from "./types.js";

export interface SearchRequest {
  queries?: readonly string[] | undefined;
  /** With queries, searches only this server. Alone, lists its tools by name. */
  server?: string | undefined;
  /** Gives this tool's full docs. */
  tool?: string | undefined;
  /** For each query. Default: 5. */
  limit?: number | undefined;
  maxTokens?: number | undefined;
  scripts?: ScriptLibrary | undefined;
  /** Whether to list, briefly, the servers whose tools have never been seen. Default: true. */
  listsUnseen?: boolean | undefined;
}

export interface SearchResult {
  /** For a model: declarations that are ready to call, or an honest miss. */
  text: string;
  /** Best first. */
  hits: SearchHit[];
}

const SMALL_SERVER = { tools: 15, tokens: 1200 };
const LISTING_PATIENCE_MS = 3000;

type Catalog = Record<string, Tool[]>;

const indexes = new WeakMap<McpScriptClient, { lists: Tool[][]; index: ToolIndex }>();
/** Those that a search has waited for in vain, and that the next one does not wait for again. */
const silentServers = new WeakMap<McpScriptClient, Set<string>>();

export async function searchTools(
  client: McpScriptClient,
  request: SearchRequest,
): Promise<SearchResult> {
  const { queries = [], tool, maxTokens = Number.POSITIVE_INFINITY } = request;
  const servers = nameTable(client.serverNames);
  const server = request.server === undefined ? undefined : servers.originalOf(request.server);
  if (request.server !== undefined && server === undefined) {
    return {
      text: `sdk has no server ${JSON.stringify(request.server)}. ${servers.suggest(request.server)}`,
      hits: [],
    };
  }
  const problems =
    request.listsUnseen === false
      ? []
      : await loadUnseen(client, server === undefined ? client.serverNames : [server]);
  const known = client.knownTools();
  const scope: Catalog =
    server === undefined
      ? known
      : Object.hasOwn(known, server)
        ? { [server]: known[server] ?? [] }
        : {};

  const answer = (lines: string[], hits: SearchHit[] = []) => ({
    text: [...lines, ...problems].join("\n"),
    hits,
  });

  if (tool !== undefined) {
    const hits = toolsNamed(client, scope, tool);
    return answer(
      [hits.length > 0 ? declare(client, hits, "full") : noSuchTool(scope, tool)],
      hits,
    );
  }
  if (queries.length > 0) return answer(...(await search(client, known, { ...request, server })));
  if (server === undefined)
    return answer([
      overview(client, known),
      ...describeScripts((await request.scripts?.list()) ?? []),
    ]);
  return answer(
    Object.values(scope).map((tools) => listServer(client, server, tools, maxTokens)),
    Object.values(scope).flatMap((tools) => tools.map(({ name }) => ({ server, tool: name }))),
  );
}

async function loadUnseen(client: McpScriptClient, servers: readonly string[]): Promise<string[]> {
  const known = client.knownTools();
  const unseen = servers.filter((server) => !Object.hasOwn(known, server));
  if (unseen.length === 0) return [];
  const problems = new Map(
    unseen.map((server) => [server, `Server ${JSON.stringify(server)} has not answered yet.`]),
  );
  const silent = silentServers.get(client) ?? new Set();
  silentServers.set(client, silent);
  const pending = new Set(unseen.filter((server) => !silent.has(server)));
  const listings = [...pending].map(async (server) => {
    await client.listTools(server).then(
      () => problems.delete(server),
      (error: Error) => problems.set(server, error.message),
    );
    pending.delete(server);
    silent.delete(server);
  });
  await settlesWithin(Promise.all(listings), LISTING_PATIENCE_MS);
  for (const server of pending) silent.add(server);
  return [...problems.values()].map((problem) => `Not searched: ${problem}`);
}

async function search(
  client: McpScriptClient,
  known: Catalog,
  request: SearchRequest,
): Promise<[lines: string[], hits: SearchHit[]]> {
  const { queries = [], server, limit = 5, maxTokens = Number.POSITIVE_INFINITY } = request;
  const index = await indexOf(client, known);
  const stored = server === undefined ? await request.scripts?.list() : undefined;
  const scriptIndex = stored?.length ? await createIndex({ scripts: stored }) : undefined;

  const hitLists = queries.map((query) =>
    index.search(query, { limit, ...(server !== undefined && { server }) }),
  );
  const scriptLists = queries.map((query) => scriptIndex?.search(query, { limit }) ?? []);
  const misses = queries.filter(
    (_, i) => hitLists[i]?.length === 0 && scriptLists[i]?.length === 0,
  );
  // Every query's best hit comes before any query's second, for when not all fit.
  const ranked = Array.from({ length: limit }, (_, rank) =>
    hitLists.flatMap((hits) => hits[rank] ?? []),
  ).flat();
  const hits = [...new Map(ranked.map((hit) => [JSON.stringify(hit), hit])).values()];
  const scriptNames = new Set(scriptLists.flat().map((hit) => hit.tool));

  const lines = [
    ...(hits.length > 0 ? [declareWithin(client, hits, maxTokens)] : []),
    ...describeScripts(stored?.filter(({ name }) => scriptNames.has(name)) ?? []),
    ...misses.map((query) => `No tool matches ${JSON.stringify(query.slice(0, 200))}.`),
    ...(misses.length > 0 ? [overview(client, known)] : []),
  ];
  return [lines, hits];
}

/** Prose goes before structure does, and then the weaker hits, which are still named. */
function declareWithin(client: McpScriptClient, hits: SearchHit[], maxTokens: number): string {
  const brief = declare(client, hits, "brief");
  if (estimateTokens(brief) <= maxTokens) return brief;
  for (let count = hits.length; ; count = Math.min(count - 1, Math.ceil(count * 0.75))) {
    const text = declare(client, hits.slice(0, count), "none");
    if (count > 1 && estimateTokens(text) > maxTokens) continue;
    const others = hits.slice(count).map(({ server, tool }) => `${server}.${tool}`);
    return `${text}\nDocs left out for size${others.length > 0 ? `, and so were ${others.join(", ")}` : ""}. Ask for one with server and tool.`;
  }
}

function declare(client: McpScriptClient, hits: SearchHit[], docs: Docs): string {
  const only = (server: string, tool: string) =>
    hits.some((hit) => hit.tool === tool && hit.server === server);
  return client.knownDeclarations({ docs, only }).trim();
}

function toolsNamed(client: McpScriptClient, scope: Catalog, name: string): SearchHit[] {
  const { aliases } = nameTable(client.serverNames);
  return Object.entries(scope).flatMap(([server, tools]) => {
    const table = nameTable(tools.map((tool) => tool.name));
    const prefix = [`sdk.${aliases.get(server)}.`, `${aliases.get(server)}.`, `${server}.`].find(
      (start) => name.startsWith(start),
    );
    const tool = table.originalOf(name) ?? table.originalOf(name.slice(prefix?.length));
    return tool === undefined ? [] : [{ server, tool }];
  });
}

function noSuchTool(scope: Catalog, name: string): string {
  const names = Object.values(scope).flatMap((tools) => tools.map((tool) => tool.name));
  return `There is no tool ${JSON.stringify(name.slice(0, 200))}. ${nameTable(names).suggest(name)}`;
}

function overview(client: McpScriptClient, known: Catalog): string {
  const { aliases } = nameTable(client.serverNames);
  const servers = Object.entries(known).map(
    ([server, tools]) => `${aliases.get(server)} (${tools.length})`,
  );
  return `Servers and their tool counts: ${servers.join(", ") || "none"}. Pass server alone to list its tools.`;
}

/** Names, and for a small server the declarations too, which saves the search that would follow. */
function listServer(
  client: McpScriptClient,
  server: string,
  tools: Tool[],
  maxTokens: number,
): string {
  const names = toolNames(tools, nameTable(client.serverNames).aliases.get(server), maxTokens);
  if (tools.length === 0 || tools.length > SMALL_SERVER.tools) return names;
  const declared = client
    .knownDeclarations({ docs: "brief", only: (name) => name === server })
    .trim();
  return estimateTokens(declared) <= Math.min(SMALL_SERVER.tokens, maxTokens / 2)
    ? `${names}\n${declared}`
    : names;
}

function toolNames(tools: Tool[], server: string | undefined, maxTokens: number): string {
  const names = [...nameTable(tools.map((tool) => tool.name)).aliases.values()];
  const tokens = estimateTokens(names.join(", "));
  const shown =
    tokens <= maxTokens ? names : names.slice(0, Math.floor((names.length * maxTokens) / tokens));
  const more = shown.length < names.length ? ` and ${names.length - shown.length} more` : "";
  return `sdk.${server} has: ${shown.join(", ") || "no tools"}${more}`;
}

function describeScripts(scripts: { name: string; description: string }[]): string[] {
  if (scripts.length === 0) return [];
  const lines = scripts.map(
    ({ name, description }) => `- ${name}${description && `: ${description}`}`,
  );
  return ["Stored scripts, for execute_mcp_script's script and input:", ...lines];
}

async function indexOf(client: McpScriptClient, known: Catalog): Promise<ToolIndex> {
  const lists = Object.values(known);
  const cached = indexes.get(client);
  if (cached?.lists.length === lists.length && lists.every((list, i) => list === cached.lists[i]))
    return cached.index;
  const index = await createIndex(known);
  indexes.set(client, { lists, index });
  return index;
}

async function createIndex(servers: Record<string, readonly unknown[]>): Promise<ToolIndex> {
  return (await import("@x/tool-search")).createToolIndex(servers);
}
