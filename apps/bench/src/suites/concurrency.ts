import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { formatMs, percentile, printTable, printTarget } from "../harness/index.js";
import { Installation, loadServer, memoryOf, type RunScript } from "../product/installation.js";

const SCRIPTS = 64;
const IDLE_MS = 20_000;
const AWAITED = (n: number) => `(await sdk.load.wait({ n: ${n} })).n`;
const BLOCKING = (n: number) =>
  `JSON.parse(call_tool("load", "wait", { n: ${n} }).result.content[0].text).n`;

async function burst(run: RunScript, script: (n: number) => string): Promise<number> {
  const numbers = Array.from({ length: SCRIPTS }, (_, n) => n + 1);
  const start = performance.now();
  const answers = await Promise.all(numbers.map((n) => run(script(n))));
  const elapsed = performance.now() - start;
  assert.deepEqual(answers, numbers);
  return elapsed;
}

export async function run(): Promise<void> {
  const rows = [];
  for (const [name, script] of [
    ["MCP over stdio", AWAITED],
    ["REST", AWAITED],
    ["MCP over stdio, call_tool", BLOCKING],
  ] as const) {
    const app = new Installation({ load: loadServer() });
    const { pid, run } =
      name === "REST"
        ? await app.http().then((http) => ({ ...http, run: http.rest }))
        : await app.stdio();
    await sleep(1500);
    await run(script(1));
    const before = memoryOf(pid).now;
    const times = [];
    for (let round = 0; round < 8; round++) times.push(await burst(run, script));
    const { peak } = memoryOf(pid);
    await sleep(IDLE_MS);
    rows.push({
      name,
      first: times[0] ?? 0,
      warm: percentile(times.slice(1), 50),
      before,
      peak,
      idle: memoryOf(pid).now,
    });
    await app.close();
  }
  console.log(
    `${SCRIPTS} scripts at once, each waiting 200 ms for a tool; eight bursts. Memory is the whole process's.\n`,
  );
  printTable(
    [
      "Interface",
      "First burst",
      "Later bursts, median",
      "Memory before",
      "Peak",
      `After ${IDLE_MS / 1000} s idle`,
    ],
    rows.map(({ name, first, warm, before, peak, idle }) => [
      name,
      formatMs(first),
      formatMs(warm),
      `${before} MB`,
      `${peak} MB`,
      `${idle} MB`,
    ]),
  );
  for (const { name, warm, idle } of rows) {
    printTarget(`all done, ${name}`, warm, { atMost: 400 }, " ms");
    printTarget(`memory when idle, ${name}`, idle, { atMost: 120 }, " MB");
  }
}
