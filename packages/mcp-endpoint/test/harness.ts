import { once } from "node:events";
import { PassThrough } from "node:stream";
import { serve } from "@hono/node-server";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as LegacyHttpTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import {
  ElicitRequestSchema,
  ToolListChangedNotificationSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { onTestFinished } from "vitest";
import { createHttpEndpoint } from "../src/http.js";
import { serveStdio } from "../src/index.js";

export const MODERN = "2026-07-28";
export const ACCEPT = { action: "accept", content: {} };
const INFO = { name: "test", version: "1.0.0" };

export const text = (value) => ({
  content: [{ type: "text", text: JSON.stringify(value ?? null) }],
});
export const read = (result) => JSON.parse(result.content[0].text);
export const aborted = (signal) => (signal.aborted ? Promise.resolve() : once(signal, "abort"));
export const never = () => new Promise(() => {});

export function deferred() {
  let resolve: (value?: unknown) => void = () => {};
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

export function tool(name, execute) {
  return { name, description: `Does ${name}.`, inputSchema: { type: "object" }, execute };
}

/** Options that serve `execute` as the tool `run`, and what the endpoint did with them. */
function optionsFor(execute, overrides) {
  const seen = { runs: 0, errors: [] };
  const run = tool("run", (args, caller) => {
    seen.runs++;
    return execute(args, caller);
  });
  const options = {
    info: INFO,
    tools: async () => ({ list: () => [run, tool("other", async () => text("other"))] }),
    onError: (error) => seen.errors.push(error.message),
    ...overrides,
  };
  return { options, seen };
}

export async function startHttp(execute, overrides = {}) {
  const { options, seen } = optionsFor(execute, overrides);
  const endpoint = createHttpEndpoint(options);
  const server = serve({
    fetch: endpoint.fetch,
    hostname: "127.0.0.1",
    port: 0,
    overrideGlobalObjects: false,
  });
  await once(server, "listening");
  onTestFinished(async () => {
    await endpoint.close();
    server.close();
    server.closeAllConnections();
  });
  const url = new URL(`http://127.0.0.1:${server.address().port}/mcp`);
  const connect = (era, host) =>
    connectHost(
      era,
      new (era === MODERN ? StreamableHTTPClientTransport : LegacyHttpTransport)(url),
      host,
    );
  return { endpoint, seen, url, connect };
}

export async function startStdio(execute, overrides = {}) {
  const { options, seen } = optionsFor(execute, overrides);
  const [input, output] = [new PassThrough(), new PassThrough()];
  const endpoint = serveStdio(options, { input, output });
  onTestFinished(() => endpoint.close());
  const connect = async (era, host) => {
    // The framing is the same in both directions, and the clients' own transports need a process.
    const connected = await connectHost(era, new StdioServerTransport(output, input), host);
    connected.client.onclose = () => input.end();
    return connected;
  };
  return { endpoint, seen, connect };
}

/** One face for both clients. `answer(params, signal)` plays the person. */
export async function connectHost(
  era,
  transport,
  { answer, elicitation = answer && {}, onChanged } = {},
) {
  const capabilities = elicitation ? { elicitation } : {};
  const isModern = era === MODERN;
  const client = isModern
    ? new Client(INFO, { capabilities, versionNegotiation: { mode: { pin: MODERN } } })
    : new LegacyClient(INFO, { capabilities });
  if (answer) {
    client.setRequestHandler(
      isModern ? "elicitation/create" : ElicitRequestSchema,
      ({ params }, extra) => answer(params, (extra.mcpReq ?? extra).signal),
    );
  }
  if (onChanged) {
    const notification = isModern
      ? "notifications/tools/list_changed"
      : ToolListChangedNotificationSchema;
    client.setNotificationHandler(notification, onChanged);
  }
  await client.connect(transport);
  onTestFinished(() => client.close());
  if (onChanged && isModern) await client.listen({ toolsListChanged: true });

  const call = (args = {}, options = {}, name = "run") =>
    isModern
      ? client.callTool({ name, arguments: args }, options)
      : client.callTool({ name, arguments: args }, undefined, options);
  return { client, transport, call };
}
