// The MCP project's generic server scenarios, against `serve --http`. Their runner needs Node 24.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { APP } from "../../scripts/workspace.mjs";
import { writeDemoConfig } from "../demo-config.js";
import { scratchProject, serveHttp, sh } from "../shell.js";

const RUNNER = "@modelcontextprotocol/conformance@0.2.0-alpha.12";
const KEY = "test-key";
const SCENARIOS = [
  "server-initialize",
  "server-session-lifecycle",
  "ping",
  "http-header-validation",
  "dns-rebinding-protection",
  ...["tools-list", "server-sse-multiple-streams"].flatMap((name) =>
    ["2025-11-25", "2026-07-28"].map((revision) => `${name} --spec-version ${revision}`),
  ),
];

const folder = scratchProject();
let app;

// The runner cannot send the key. All else passes as it came, Host and Origin included.
const proxy = createServer((incoming, outgoing) => {
  const { hostname, port } = new URL(app.url);
  const headers = [...incoming.rawHeaders, "x-api-key", KEY];
  const { method, url: path } = incoming;
  const forwarded = request({ hostname, port, method, path, headers, agent: false }, (answer) => {
    outgoing.writeHead(answer.statusCode, answer.rawHeaders).flushHeaders();
    answer.pipe(outgoing);
  });
  forwarded.on("error", () => outgoing.destroy());
  outgoing.on("close", () => forwarded.destroy());
  incoming.pipe(forwarded);
});

beforeAll(async () => {
  if (Number.parseInt(process.versions.node, 10) < 24) throw new Error(`${RUNNER} needs Node 24.`);
  await sh(`npm install ${RUNNER}`, folder);
  const env = { MCP_SCRIPT_HOME: join(folder, "state"), MCP_SCRIPT_API_KEY: KEY };
  app = await serveHttp(join(APP, "bin/mcp-script.js"), writeDemoConfig(folder), env);
  await once(proxy.listen(0, "127.0.0.1"), "listening");
});

afterAll(async () => {
  proxy.close().closeAllConnections();
  await app?.stop();
});

test.each(SCENARIOS)("%s", async (scenario) => {
  const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
  const report = await sh(`npx conformance server --url ${url} --scenario ${scenario}`, folder);
  expect(report).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
});
