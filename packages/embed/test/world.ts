import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpScriptClient } from "@x/mcp-client";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { createTranspiler } from "@x/transpile";
import { onTestFinished } from "vitest";
import { z } from "zod";

export const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

export const backEnds = () => ({ sandbox: createQuickJSSandbox(), transpiler: createTranspiler() });

export function clientFor(servers, options = {}) {
  const client = new McpScriptClient({ servers, ...backEnds(), ...options });
  onTestFinished(() => client.close());
  return client;
}

/** A real MCP server. `events` lists what has happened on it. */
export async function startShop() {
  const events = [];
  const server = new McpServer({ name: "shop", version: "1.0.0" });
  server.registerTool("listOrders", { description: "List the orders." }, () => ({
    content: [{ type: "text", text: '[{"id":1,"total":40},{"id":2,"total":250}]' }],
  }));
  server.registerTool(
    "refund",
    { inputSchema: { id: z.number() }, annotations: { destructiveHint: true } },
    ({ id }) => {
      events.push(`refunded ${id}`);
      return { content: [{ type: "text", text: "Done" }] };
    },
  );
  server.registerTool("media", {}, () => ({
    content: [
      // Mislabelled, as by some screenshot tools.
      { type: "image", mimeType: "image/jpeg", data: PNG },
      { type: "audio", mimeType: "audio/wav", data: "UklGRg==" },
      { type: "image", mimeType: "image/svg+xml", data: "PHN2Zy8+" },
      { type: "resource", resource: { uri: "shop://logo", mimeType: "image/png", blob: PNG } },
    ],
  }));
  server.registerTool("wait", {}, ({ signal }) => {
    events.push("waiting");
    signal.addEventListener("abort", () => events.push("cancelled"));
    return new Promise(() => {});
  });
  const [near, far] = InMemoryTransport.createLinkedPair();
  const shop = new Client({ name: "test", version: "1.0.0" });
  await Promise.all([server.connect(far), shop.connect(near)]);
  onTestFinished(() => shop.close());
  return { shop, events };
}
