import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import {
  formatMs,
  formatRatio,
  peerPath,
  printTable,
  printTarget,
  timeSideBySide,
} from "../harness/index.js";
import { cpuOf } from "../product/cpu.js";
import { callForText, connectHttp, Installation, loadServer } from "../product/installation.js";

const CLIENTS = 8;
const CALLS_EACH = 60;
const PROXY = "mcp-proxy";
const DIRECT_CALL = "mcp_call_tool";
const SCRIPT = "A script with that one call";

async function startProxy() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const program = peerPath("mcp-proxy/dist/bin/mcp-proxy.mjs");
  const options = ["--host", "127.0.0.1", "--port", `${port}`];
  const child = spawn(
    process.execPath,
    [program, ...options, "--", process.execPath, ...loadServer()],
    { stdio: "ignore" },
  );
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/ping`).catch(() => assert.equal(child.exitCode, null))))
    await sleep(100);
  return { pid: child.pid ?? 0, url, stop: () => child.kill() };
}

export async function run(): Promise<void> {
  if (process.platform !== "linux") return console.log("Skipped: it reads CPU time from /proc.\n");
  const app = new Installation({ load: loadServer() });
  const [ours, proxy] = [await app.http(), await startProxy()];
  const opened: Client[] = [];
  let serial = 0;

  /** Gives a contender whose answer is the gateway's CPU time for each call. */
  async function load(
    { pid, url }: { pid: number; url: string },
    call: (client: Client, n: number) => Promise<string>,
  ) {
    const clients = await Promise.all(Array.from({ length: CLIENTS }, () => connectHttp(url)));
    opened.push(...clients);
    const work = async (client: Client) => {
      for (let i = 0; i < CALLS_EACH; i++) {
        const n = ++serial;
        assert.match(await call(client, n), new RegExp(`\\{"n":${n}\\}`));
      }
    };
    return async () => {
      const before = cpuOf(pid);
      await Promise.all(clients.map(work));
      // Work that was put off counts too.
      await sleep(300);
      return (cpuOf(pid) - before) / (CLIENTS * CALLS_EACH);
    };
  }

  const cpu = await timeSideBySide(
    {
      [PROXY]: await load(proxy, (client, n) => callForText(client, "echo", { n })),
      [DIRECT_CALL]: await load(ours, (client, n) =>
        callForText(client, DIRECT_CALL, { server: "load", tool: "echo", args: { n } }),
      ),
      [SCRIPT]: await load(ours, (client, n) =>
        callForText(client, "execute_mcp_script", {
          code: `return await sdk.load.echo({ n: ${n} })`,
        }),
      ),
    },
    { check: (ms) => assert.ok(ms > 0), timeOf: (ms) => ms, warmup: 2, rounds: 7 },
  );
  await Promise.all(opened.map((client) => client.close()));
  proxy.stop();
  await app.close();

  const ratio = (name: keyof typeof cpu) => cpu[name].median / cpu[PROXY].median;
  console.log(
    `One small call to a stdio server, over MCP on HTTP from ${CLIENTS} clients. Our log is on.\n`,
  );
  printTable(
    ["Through", "The gateway's CPU for each", `÷ ${PROXY}`],
    ([PROXY, DIRECT_CALL, SCRIPT] as const).map((name) => [
      name,
      formatMs(cpu[name].median),
      formatRatio(ratio(name)),
    ]),
  );
  printTarget(`${DIRECT_CALL} against ${PROXY}`, ratio(DIRECT_CALL), { atMost: 0.5 }, "x");
  printTarget(`a one-call script against ${PROXY}`, ratio(SCRIPT), { atMost: 1 }, "x");
}
