import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client as Client2 } from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpScriptClient } from "@x/mcp-client";
import { connectionFrom } from "@x/mcp-connection";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { createTranspiler } from "@x/transpile";
import { onTestFinished } from "vitest";

export const CLIENTS = [
  ["1.x", Client],
  ["2.x", Client2],
];
export const text = (value) => ({
  content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) }],
});
export const READ_ONLY = { annotations: { readOnlyHint: true } };
export const DESTRUCTIVE = { annotations: { destructiveHint: true } };

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "mcp-client-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * A real SDK client, connected to a server that sends exactly what it is told to: an SDK server
 * would refuse to send the malformed lists and results that real ones do.
 */
export async function connect(
  tools,
  { calls = [], cancelled = [], ClientClass = Client, name = "test" } = {},
) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const answer = async ({ method, params }) => {
    if (method === "initialize") {
      return {
        protocolVersion: params.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name, version: "1" },
      };
    }
    if (method === "tools/list") {
      return {
        tools: Object.entries(tools).map(([name, { run: _run, ...tool }]) => ({
          name,
          inputSchema: { type: "object" },
          ...tool,
        })),
      };
    }
    calls.push([params.name, params.arguments]);
    return tools[params.name].run(params.arguments);
  };
  far.onmessage = async (message) => {
    if (message.method === "notifications/cancelled") cancelled.push(message.params.requestId);
    if (message.id === undefined) return;
    const reply = await answer(message).then(
      (result) => ({ result }),
      (error) => ({ error: { code: error.code ?? -32603, message: error.message } }),
    );
    await far.send({ jsonrpc: "2.0", id: message.id, ...reply }).catch(() => {});
  };
  const client = new ClientClass({ name: "tests", version: "1" });
  await client.connect(near);
  onTestFinished(() => client.close());
  return client;
}

/** A client over servers given as `{ server: { tool: { …definition, run(args) } } }`. */
export async function open(servers, { ClientClass, identity, ...options } = {}) {
  const calls = [];
  const cancelled = [];
  const connected = await Promise.all(
    Object.entries(servers).map(async ([name, tools]) => [
      name,
      await connect(tools, { calls, cancelled, ClientClass, name: identity }),
    ]),
  );
  const client = new McpScriptClient({
    servers: Object.fromEntries(connected),
    sandbox: createQuickJSSandbox(),
    transpiler: createTranspiler(),
    ...options,
  });
  onTestFinished(() => client.close());
  return {
    client,
    connections: Object.fromEntries(
      connected.map(([name, sdkClient]) => [name, connectionFrom(sdkClient)]),
    ),
    calls,
    cancelled,
    run: (code, request = {}) => client.executeScript({ code, ...request }),
  };
}
