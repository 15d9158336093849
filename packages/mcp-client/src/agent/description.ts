import { nameTable } from "@x/sdk-names";
import type { McpScriptClient } from "../client.js";

/** Hosts cut a longer description, and do not say so. */
export const MAX_DESCRIPTION_CHARACTERS = 2048;
/** No declaration is shorter than this, so a larger catalog need not be printed to be ruled out. */
const MIN_CHARACTERS_PER_TOOL = 25;
const MAX_SERVER_LIST_CHARACTERS = 700;
/** How long the first list of tools waits for any server, and then for each further one. */
const FIRST_PATIENCE_MS = 5000;
const NEXT_PATIENCE_MS = 1500;

const HOW =
  "Run JavaScript or TypeScript that calls MCP tools as `await sdk.server.tool(args)`. Chain, join and filter in one script, and return only the answer. Results arrive parsed; a failed call throws. An unknown return type is shown after its first call; an observed one may be incomplete. No network or imports.";

/** Waits for servers whose tools have never been seen, but not for a silent one. */
export async function awaitCatalog(client: McpScriptClient): Promise<void> {
  const known = client.knownTools();
  const waiting = new Set(client.serverNames.filter((server) => !Object.hasOwn(known, server)));
  if (waiting.size === 0) return;
  await new Promise<void>((resolve) => {
    let timer = setTimeout(
      resolve,
      waiting.size < client.serverNames.length ? NEXT_PATIENCE_MS : FIRST_PATIENCE_MS,
    );
    const settled = (server: string, hasAnswered: boolean) => {
      waiting.delete(server);
      if (!hasAnswered && waiting.size > 0) return;
      clearTimeout(timer);
      timer = setTimeout(resolve, waiting.size > 0 ? NEXT_PATIENCE_MS : 0);
    };
    for (const server of waiting)
      client.listTools(server).then(
        () => settled(server, true),
        () => settled(server, false),
      );
  });
}

/** With the declarations if they fit, as fully documented as they fit; otherwise with the servers' names. */
export function describeScriptTool(client: McpScriptClient): string {
  const known = client.knownTools();
  const count = Object.values(known).reduce((sum, tools) => sum + tools.length, 0);
  const unseen = client.serverNames.filter((server) => !Object.hasOwn(known, server));
  const rest =
    unseen.length > 0 ? `\nFor ${listServers(client, unseen)}, use mcp_search_tools.` : "";

  if (count > 0 && count * MIN_CHARACTERS_PER_TOOL < MAX_DESCRIPTION_CHARACTERS) {
    for (const docs of ["full", "brief", "none"] as const) {
      const description = `${HOW}\n${client.knownDeclarations({ docs }).trim()}${rest}`;
      if (description.length <= MAX_DESCRIPTION_CHARACTERS) return description;
    }
  }
  return `${HOW} First get the declarations from mcp_search_tools; do not guess names. Servers: ${listServers(client, client.serverNames) || "none"}.`;
}

function listServers(client: McpScriptClient, servers: readonly string[]): string {
  const { aliases } = nameTable(client.serverNames);
  let text = "";
  for (const [index, server] of servers.entries()) {
    const longer = `${text}${index > 0 ? ", " : ""}${aliases.get(server)}`;
    if (longer.length > MAX_SERVER_LIST_CHARACTERS)
      return `${text} and ${servers.length - index} more`;
    text = longer;
  }
  return text;
}
