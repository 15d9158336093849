import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { createUpstream, type RawResult, type ServerSpec } from "@x/mcp-upstream";
import {
  formatMs,
  formatRatio,
  printTable,
  printTarget,
  timeSideBySide,
} from "../harness/index.js";

const SERVER = fileURLToPath(
  new URL("../test/fixtures/sdk-server.mjs", import.meta.resolve("@x/mcp-upstream")),
);
const STDIO = { command: process.execPath, args: [SERVER, "v1", "stdio"], env: {} };
const SIZES = [
  { label: "100 B", bytes: 100, warmup: 5, rounds: 15, runsPerRound: 40 },
  { label: "0.3 MB", bytes: 3e5, warmup: 2, rounds: 10, runsPerRound: 5 },
  { label: "3 MB", bytes: 3e6, warmup: 1, rounds: 9 },
  { label: "30 MB", bytes: 3e7, warmup: 1, rounds: 3 },
];

interface Row {
  work: string;
  ours: number;
  plain: number;
}

async function timeCalls(spec: ServerSpec, transport: Transport): Promise<Row[]> {
  const upstream = createUpstream("bench", spec);
  const client = new Client({ name: "bench", version: "0" });
  await Promise.all([upstream.listTools(), client.connect(transport)]);
  const rows: Row[] = [];
  try {
    for (const { label, bytes, ...rounds } of SIZES) {
      const content = [{ type: "text", text: "é".repeat(bytes / 2) }];
      const { signal } = new AbortController();
      const { ours, plain } = await timeSideBySide(
        {
          ours: () => upstream.callTool("big", { bytes }, { signal }),
          plain: () => client.callTool({ name: "big", arguments: { bytes } }),
        },
        { check: (answer) => assert.deepEqual((answer as RawResult).content, content), ...rounds },
      );
      rows.push({ work: `${spec.transport}, ${label}`, ours: ours.median, plain: plain.median });
    }
    return rows;
  } finally {
    await Promise.all([upstream.close(), client.close()]);
  }
}

async function timeHttpCalls(): Promise<Row[]> {
  const server = spawn(process.execPath, [SERVER, "v1", "http"]);
  try {
    const url = String((await once(server.stdout, "data"))[0]).trim();
    const transport = new StreamableHTTPClientTransport(new URL(url));
    return await timeCalls({ transport: "http", url, headers: {} }, transport);
  } finally {
    server.kill();
  }
}

async function timeWholeProcess(): Promise<Row> {
  const runScript = (script: string) => async () => {
    const args = ["--input-type=module", "-e", script];
    const cwd = new URL(".", import.meta.url);
    return (await promisify(execFile)(process.execPath, args, { cwd })).stdout.trim();
  };
  const { ours, plain } = await timeSideBySide(
    {
      ours: runScript(`
        import { createUpstream } from "@x/mcp-upstream";
        const upstream = createUpstream("bench", ${JSON.stringify({ transport: "stdio", ...STDIO })});
        console.log((await upstream.callTool("increment")).content[0].text);
        await upstream.close();`),
      plain: runScript(`
        import { Client } from "@modelcontextprotocol/sdk/client/index.js";
        import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
        const client = new Client({ name: "bench", version: "0" });
        await client.connect(new StdioClientTransport(${JSON.stringify(STDIO)}));
        console.log((await client.callTool({ name: "increment" })).content[0].text);
        await client.close();`),
    },
    { check: (answer) => assert.equal(answer, "1"), warmup: 1, rounds: 9 },
  );
  return {
    work: "stdio, a whole process: start, call, close",
    ours: ours.median,
    plain: plain.median,
  };
}

export async function run(): Promise<void> {
  const plainStdio = new StdioClientTransport({
    ...STDIO,
    stderr: "ignore",
    maxBufferSize: 2 ** 28,
  });
  const rows = [
    ...(await timeCalls({ transport: "stdio", ...STDIO }, plainStdio)),
    ...(await timeHttpCalls()),
    await timeWholeProcess(),
  ];
  console.log("Median time of a tool call by result size, the server's own work included.\n");
  printTable(
    ["Work", "@x/mcp-upstream", "1.x SDK client", "Ours / plain"],
    rows.map(({ work, ours, plain }) => [
      work,
      formatMs(ours),
      formatMs(plain),
      formatRatio(ours / plain),
    ]),
  );
  const worst = Math.max(...rows.map(({ ours, plain }) => ours / plain));
  printTarget("time against a plain client, worst row", worst, { atMost: 1.5 }, "x");
}
