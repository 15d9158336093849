import { describe, expect, test } from "vitest";
import { testRelay } from "./host-scenarios.js";
import { isRunning, LAB, node, site } from "./site.js";

const SILENT = node("-e", "setInterval(() => {}, 1000)");
const DEAD = node("-e", "console.error('no token given'); process.exit(1)");

test("a dead or silent server does not block the others, and its error has its stderr", async () => {
  const here = site();
  const { client, call, script } = await here
    .configure({ mcpServers: { silent: SILENT, dead: DEAD, lab: here.lab } })
    .host();
  expect((await client.listTools()).tools[0].description).toMatch(
    /echo\(args[\s\S]*For silent, dead, use mcp_search_tools/,
  );
  const { value } = await script("Promise.allSettled([sdk.dead.x(), sdk.lab.echo({ value: 1 })])");
  expect(value).toMatchObject([
    { reason: { message: expect.stringContaining("no token given") } },
    { value: { value: 1 } },
  ]);
  expect((await call("mcp_search_tools", { query: "invoices" })).content[0].text).toMatch(
    /invoices\(args[\s\S]*"silent" has not answered[\s\S]*no token given/,
  );
});

test("a result of 64 MB passes, and only the answer is budgeted", async () => {
  const { script } = await site().host();
  const cut = await script(
    "(await sdk.lab.big({ rows: 290000 })).filter((row) => row.id % 100 === 0)",
  );
  expect(cut.truncated.cut[0].kept + cut.truncated.cut[0].omitted).toBe(2900);
  expect((await script("readHandle(input.handle).at(-1).id", { input: cut.truncated })).value).toBe(
    289_900,
  );
});

test.skipIf(process.platform === "win32").each(["end of input", "SIGTERM", "SIGKILL"])(
  "no child outlives us, after %s",
  async (ending) => {
    const here = site();
    const stubborn = {
      ...here.lab,
      command: "sh",
      args: ["-c", '"$0" "$1" --stubborn; true', process.execPath, LAB],
    };
    const { child, exited } = here.configure({ mcpServers: { stubborn } }).spawn(["serve"]);
    const params = {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: { name: "t", version: "1" },
    };
    for (const message of [
      { id: 1, method: "initialize", params },
      { id: 2, method: "tools/list" },
    ]) {
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    }
    child.stdout.resume();
    child.stderr.resume();
    await expect.poll(() => here.events(), { timeout: 20_000 }).toHaveLength(1);
    if (ending.startsWith("SIG")) child.kill(ending);
    else child.stdin.end();
    expect(await exited).toBe(ending === "SIGKILL" ? null : 0);
    await expect.poll(() => isRunning(here.events()[0].pid), { timeout: 10_000 }).toBe(false);
  },
);

test.each([{ sandbox: "deno" }, { transpiler: "esbuild" }])(
  "the config chooses %j",
  async (settings) => {
    const { script } = await site(settings).host();
    const { value } = await script(
      "enum E { A } [E.A, call_tool('lab', 'echo', { value: 1 }).ok, typeof InternalError]",
    );
    expect(value).toEqual([0, true, settings.sandbox ? "undefined" : "function"]);
  },
);

describe.each([
  { over: "stdio", isModern: false },
  { over: "stdio", isModern: true },
  { over: "HTTP", isModern: false, overHttp: true },
  { over: "HTTP", isModern: true, overHttp: true },
])("over $over, revision 2026-07-28: $isModern, with a slow user", (way) => testRelay(way, 2600));
