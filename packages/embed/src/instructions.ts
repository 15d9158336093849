import { estimateTokens } from "@x/compact";
import type { McpScriptClient } from "@x/mcp-client";
import { nameTable } from "@x/sdk-names";

/** No declaration costs less, so a larger catalog need not be printed to be ruled out. */
const MIN_TOKENS_PER_TOOL = 4;

const HOW = `To use the tools in \`sdk\`, send JavaScript or TypeScript to execute_mcp_script and call them there as \`await sdk.server.tool(args)\`.
- Chain, join and filter in one script, and \`return\` only the answer: you see nothing else but its logs.
- Results arrive parsed, and a failed call throws. Run independent calls together with Promise.all.
- There is no network and no import, and no variable lasts from one script to the next.
- A return type that is \`unknown\` is learned from the first call, and comes back with that script's answer.`;

/** With the declarations if they fit, as fully documented as they fit; otherwise with the servers' names. */
export function writeInstructions(client: McpScriptClient, maxTokens: number): string {
  const known = client.knownTools();
  const { aliases } = nameTable(client.serverNames);
  const searchFirst = (servers: readonly string[]) =>
    `Get the declarations for these servers from mcp_search_tools, and do not guess names: ${servers.map((server) => aliases.get(server)).join(", ") || "none"}.`;

  const count = Object.values(known).reduce((sum, tools) => sum + tools.length, 0);
  if (count > 0 && count * MIN_TOKENS_PER_TOOL <= maxTokens) {
    const unseen = client.serverNames.filter((server) => !Object.hasOwn(known, server));
    for (const docs of ["full", "brief", "none"] as const) {
      const declarations = client.knownDeclarations({ docs }).trim();
      if (estimateTokens(declarations) > maxTokens) continue;
      return [
        HOW,
        declarations,
        ...(docs === "full" ? [] : ["For a tool's full docs, ask mcp_search_tools."]),
        ...(unseen.length > 0 ? [searchFirst(unseen)] : []),
      ].join("\n\n");
    }
  }
  return `${HOW}\n\n${searchFirst(client.serverNames)}`;
}
