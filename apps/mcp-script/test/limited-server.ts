import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** An MCP server on HTTP that runs `perSecond` calls in each second, and answers the rest with 429. */
export async function limitedServer(perSecond, retryAfter = "1") {
  const state = { ran: [], refused: 0 };
  let window = { start: 0, calls: 0 };
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    const reply = (body) =>
      response
        .writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify({ jsonrpc: "2.0", id, ...body }));
    if (id === undefined) return response.writeHead(202).end();
    if (method === "initialize") {
      const serverInfo = { name: "limited", version: "1" };
      return reply({
        result: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo },
      });
    }
    if (method === "tools/list")
      return reply({ result: { tools: [{ name: "put", inputSchema: { type: "object" } }] } });
    if (method !== "tools/call")
      return reply({ error: { code: -32601, message: "Method not found" } });
    if (Date.now() - window.start >= 1000) window = { start: Date.now(), calls: 0 };
    if (++window.calls > perSecond) {
      state.refused++;
      return response.writeHead(429, retryAfter ? { "retry-after": retryAfter } : {}).end();
    }
    state.ran.push(params.arguments.n);
    reply({ result: { content: [{ type: "text", text: "done" }] } });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { state, url: `http://127.0.0.1:${server.address().port}/mcp` };
}

export const putAll = (count) =>
  `(await Promise.all(Array.from({ length: ${count} }, (_, n) => sdk.api.put({ n })))).length`;
