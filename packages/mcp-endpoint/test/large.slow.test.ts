import { fileURLToPath } from "node:url";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "vitest";
import { connectHost, MODERN } from "./harness.js";

const args = [fileURLToPath(new URL("fixtures/stdio-server.js", import.meta.url))];

test("a request of 16 MB and a result of 64 MB pass", async () => {
  const { call } = await connectHost(
    MODERN,
    new StdioClientTransport({
      command: process.execPath,
      args,
      stderr: "ignore",
      maxBufferSize: 2 ** 27,
    }),
  );
  const { content } = await call({ text: "x".repeat(2 ** 24), times: 4 }, {}, "repeat");
  expect(content[0].text.length).toBe(2 ** 26);
});
