import { setTimeout as sleep } from "node:timers/promises";
import {
  Client as Client2,
  StreamableHTTPClientTransport as Http2,
} from "@modelcontextprotocol/client";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport as Sse1 } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport as Http1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { connectionFrom } from "@x/mcp-connection";
import { describe, expect, it, onTestFinished } from "vitest";
import { failure, openRaw } from "./helpers.js";

const EVENTS = { "content-type": "text/event-stream" };
const BODY = { jsonrpc: "2.0", id: null, error: { code: -32602, message: "No", data: { a: 1 } } };
const refusing =
  (method, status, headers = {}) =>
  (message, response) =>
    message.method === method && response.writeHead(status, headers).end(JSON.stringify(BODY));

describe.each(["json", "sse"])("a 429 over %s", (style) => {
  const first = style === "sse" ? "GET" : "server/discover";

  it.each([first, "initialize", "tools/list", "tools/call"])(
    "to %s is unsent, not retried, and not held against the server",
    async (method) => {
      const { server, upstream } = await openRaw(style);
      const use = () => (method === "tools/list" ? upstream.listTools() : upstream.callTool("any"));
      server.intercept = refusing(method, 429, { "retry-after": "7" });
      for (const _ of [1, 2, 3, 4]) {
        expect(await failure(use())).toMatchObject({
          ...{ code: "RATE_LIMITED", sent: false, httpStatus: 429 },
          ...{ retryAfterMs: 7000, data: { a: 1 } },
        });
        expect(upstream.status()).not.toHaveProperty("error");
      }
      expect(server.seen.filter((each) => each === method)).toHaveLength(4);
      server.intercept = undefined;
      await use();
    },
  );
});

describe.each([
  ["1.x over HTTP", "json", Client1, Http1],
  ["1.x over SSE", "sse", Client1, Sse1],
  ["2.x over HTTP", "json", Client2, Http2],
])("an SDK client, %s,", (_, style, Client, Transport) => {
  it("gives the same facts as an upstream", async () => {
    const { server, url, upstream } = await openRaw(style);
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new Transport(new URL(url)));
    onTestFinished(() => client.close());
    for (const connection of [connectionFrom(client), upstream]) {
      for (const [httpStatus, code, sent] of [
        [429, "RATE_LIMITED", false],
        [401, "NEEDS_AUTH", false],
        [422, "HTTP_ERROR", true],
        [500, "HTTP_ERROR", true],
      ]) {
        server.intercept = refusing("tools/call", httpStatus);
        const error = await failure(connection.callTool("any", {}));
        expect(error).toMatchObject({ code, sent, httpStatus, data: { a: 1 } });
      }
      server.intercept = undefined;
      for (const code of [-32602, -32000]) {
        const error = JSON.stringify({ ...BODY.error, code });
        const text = `{"jsonrpc":"2.0","id":$ID,"error":${error}}`;
        const failed = await failure(connection.callTool("write", { text }));
        expect(failed).toMatchObject({ code: "SERVER_ERROR", sent: true, data: { a: 1 } });
      }
    }
  });
});

describe("a stream that ends before the answer", () => {
  async function setUp(resume) {
    const { server, upstream } = await openRaw("json");
    let id;
    server.intercept = (message, response, { headers }) => {
      if (headers["last-event-id"] === "e1") return resume(response, id);
      if (message.method !== "tools/call") return false;
      id = message.id;
      return response.writeHead(200, EVENTS).end("id: e1\nretry: 10\ndata:\n\n");
    };
    return upstream;
  }

  it("is resumed from its last event", async () => {
    const upstream = await setUp((response, id) =>
      response
        .writeHead(200, EVENTS)
        .end(`data: {"jsonrpc":"2.0","id":${id},"result":{"a":1}}\n\n`),
    );
    expect(await upstream.callTool("any")).toEqual({ a: 1 });
  });

  it("does not make the call unsent when resuming gets a 429", async () => {
    const upstream = await setUp((response) => response.writeHead(429).end());
    const error = await failure(upstream.callTool("any"));
    expect(error).toMatchObject({ code: "CONNECTION_LOST", sent: true });
  });
});

it("follows a redirect within the origin", async () => {
  const { server, upstream } = await openRaw("json");
  server.intercept = (_, response, { url }) =>
    url === "/mcp" && response.writeHead(307, { location: "/mcp/" }).end();
  expect(await upstream.callTool("any")).toEqual({});
});

describe("a list", () => {
  const listings = ({ seen }) => seen.filter((method) => method === "tools/list").length;

  it("is fetched again after its ttlMs, and once for a burst of refreshes", async () => {
    const { server, upstream } = await openRaw("json", { modern: true });
    server.list = { tools: [], ttlMs: 20 };
    await upstream.listTools();
    server.list = { tools: [{ name: "a" }], ttlMs: 60_000 };
    await sleep(30);
    expect(await upstream.listTools()).toHaveLength(1);
    server.list = { tools: [{ name: "a" }, { name: "b" }] };
    const burst = Array.from({ length: 20 }, () => upstream.listTools({ refresh: true }));
    for (const tools of await Promise.all(burst)) expect(tools).toHaveLength(2);
    expect(listings(server)).toBe(3);
  });
});

it("bounds instructions", async () => {
  const { server, upstream } = await openRaw("json");
  server.instructions = "x".repeat(1e6);
  await upstream.listTools();
  expect(upstream.status().instructions.length).toBe(100_000);
});
