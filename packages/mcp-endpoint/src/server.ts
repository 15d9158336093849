import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import type { EndpointOptions, ToolSource } from "./types.js";

export function createServer(options: EndpointOptions): Server {
  const server = new Server(options.info, { capabilities: { tools: {} } });
  let source: Promise<ToolSource> | undefined;
  const list = async () => {
    source ??= options.tools();
    return (await source).list();
  };
  server.setRequestHandler("tools/list", async () => ({
    tools: (await list()).map(({ execute: _, ...definition }) => definition as Tool),
  }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const tool = (await list()).find(({ name }) => name === params.name);
    if (!tool)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool "${params.name}"`);
    return (await tool.execute(params.arguments ?? {}, {
      signal: mcpReq.signal,
    })) as CallToolResult;
  });
  return server;
}
