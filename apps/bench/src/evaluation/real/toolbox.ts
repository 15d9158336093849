import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { type CallToolResult, McpError } from "@modelcontextprotocol/sdk/types.js";
import { APP } from "../servers.js";
import { CALL_TIMEOUT_MS } from "../session.js";
import type { Call } from "../task.js";
import type { Defer } from "./services/daemon.js";
import type { Condition } from "./transcript.js";
import type { Entry } from "./world.js";

/** Does what a host does: connects, describes the tools, and turns each result into text. */
export async function openToolbox(
  scratch: string,
  condition: Condition,
  entries: Record<string, Entry>,
  defer: Defer,
) {
  const byPrefix: [string, Entry][] =
    condition === "cold"
      ? [["", gateway(scratch, entries)]]
      : Object.entries(entries).map(([name, entry]) => [`${name}__`, entry]);
  const routes = new Map<string, { client: Client; name: string }>();
  const sections: string[] = [];
  for (const [prefix, entry] of byPrefix) {
    const client = new Client({ name: "evaluation", version: "0" });
    defer(() => client.close());
    await client.connect(new StdioClientTransport({ ...entry, cwd: scratch, stderr: "ignore" }));
    const instructions = client.getInstructions();
    if (instructions) sections.push(instructions);
    for (const { name, description, inputSchema } of (await client.listTools()).tools) {
      routes.set(prefix + name, { client, name });
      sections.push(
        `## ${prefix}${name}\n${description}\nInput schema: ${JSON.stringify(inputSchema)}`,
      );
    }
  }

  async function call({ tool, arguments: args }: Call): Promise<string> {
    const route = routes.get(tool);
    if (!route) return `Error: there is no tool ${tool}.`;
    try {
      const params = { name: route.name, arguments: args };
      const { content, isError } = (await route.client.callTool(params, undefined, {
        timeout: CALL_TIMEOUT_MS,
      })) as CallToolResult;
      const blocks = content.map((block) =>
        block.type === "text" ? block.text : `[${block.type}]`,
      );
      return (isError ? "Error: " : "") + blocks.join("\n\n");
    } catch (error) {
      if (error instanceof McpError) return `Error: ${error.message}`;
      throw error;
    }
  }
  return { description: sections.join("\n\n"), call };
}

/** Nobody can be asked, so a rule allows destructive tools, as plain MCP does. */
function gateway(scratch: string, mcpServers: Record<string, Entry>): Entry {
  const config = join(scratch, "mcp.json");
  writeFileSync(
    config,
    JSON.stringify({ mcpServers, mcpScript: { policy: { allow: Object.keys(mcpServers) } } }),
  );
  return {
    command: process.execPath,
    args: [APP, "serve", "--config", config],
    env: { MCP_SCRIPT_HOME: join(scratch, "state") },
  };
}
