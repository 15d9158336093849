import type { ToolDetail, ToolRow } from "@x/inspector/protocol";
import type { McpScriptClient } from "@x/mcp-client";
import type { Tool } from "@x/mcp-connection";
import { isIdentifierName } from "@x/sdk-names";

const MAX_SUMMARY = 160;

export function listTools(client: McpScriptClient): ToolRow[] {
  return Object.entries(client.knownTools()).flatMap(([server, tools]) =>
    tools.map((tool) => rowOf(client, server, tool)),
  );
}

export function describeTool(
  client: McpScriptClient,
  server: string,
  name: string,
): ToolDetail | undefined {
  const tools = new Map(Object.entries(client.knownTools())).get(server) ?? [];
  const tool = tools.find((each) => each.name === name);
  if (!tool) return undefined;
  const serverAlias = client.names().aliases.get(server);
  const path = `sdk.${serverAlias}.${client.names(server)?.aliases.get(name)}`;
  const isDestructive = tool.annotations?.destructiveHint === true;
  return {
    ...rowOf(client, server, tool),
    path,
    description: descriptionOf(tool),
    declaration: client.knownDeclarations({
      docs: "full",
      only: (eachServer, eachName) => eachServer === server && eachName === name,
    }),
    isReadOnly: tool.annotations?.readOnlyHint === true && !isDestructive,
    isDestructive,
    example: `const result = await ${path}(${requiredArguments(tool)});\nreturn result;\n`,
  };
}

function rowOf(client: McpScriptClient, server: string, tool: Tool): ToolRow {
  return {
    server,
    name: tool.name,
    summary: descriptionOf(tool).slice(0, MAX_SUMMARY),
    source: client.returnType(server, tool).source,
  };
}

function descriptionOf({ description }: Tool): string {
  return typeof description === "string" ? description : "";
}

function requiredArguments({ inputSchema: { required } }: Tool): string {
  const keys = Array.isArray(required) ? required.map(String) : [];
  // The text becomes a script, so a server's odd key must stay a string in it.
  const fields = keys.map(
    (key) => `  ${isIdentifierName(key) ? key : JSON.stringify(key)}: undefined,\n`,
  );
  return fields.length === 0 ? "" : `{\n${fields.join("")}}`;
}
