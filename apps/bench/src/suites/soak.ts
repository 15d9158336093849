import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { createScriptRunner } from "@x/script-runner";
import { createTranspiler } from "@x/transpile";
import { printTable, printTarget } from "../harness/index.js";
import { memoryOf } from "../product/installation.js";

const RUNS = 10_000;
const SAMPLE_EVERY = 1000;
const AT_ONCE = 4;

const ORDINARY = [
  (n: number) => `return ${n}`,
  (n: number) => `(await sdk.a.echo({ n: ${n} })).n`,
  (n: number) => `const n: number = call_tool("a", "echo", { n: ${n} }).result.n; n`,
  (n: number) => `(await sdk.a.rows()).length - 2000 + ${n}`,
  (n: number) =>
    `await new Promise((r) => setTimeout(r, 1)); +new URL("http://a/?n=${n}").searchParams.get("n")`,
];
/** Each with a short limit where it needs one, so that a thousand of them end in a minute. */
const RUNAWAYS = [
  { code: "while (true) {}", limits: { cpuMs: 20 }, ends: "TIMEOUT" },
  { code: "for (const a = []; ; ) a.push(new Uint8Array(1e6).fill(1))", ends: "MEMORY_LIMIT" },
  {
    code: "Array.prototype.indexOf.call({ length: 2 ** 40 }, 1)",
    limits: { cpuMs: 20 },
    ends: "TIMEOUT",
  },
  { code: "(function f() { f() })()", ends: "RUNTIME_ERROR" },
  { code: "await sdk.a.never()", limits: { timeoutMs: 20 }, ends: "TIMEOUT" },
  { code: "for (;;) console.log('x'.repeat(100))", limits: { cpuMs: 20 }, ends: "TIMEOUT" },
];

export async function run(): Promise<void> {
  const rows = Array.from({ length: 2000 }, (_, id) => ({ id, name: `row ${id}` }));
  const tools = {
    a: { echo: (args: unknown) => args, rows: () => rows, never: () => new Promise(() => {}) },
  };
  const runner = createScriptRunner({
    sandbox: createQuickJSSandbox(),
    transpiler: createTranspiler(),
    tools,
  });

  async function runOne(n: number): Promise<void> {
    const runaway = n % 10 === 0 ? RUNAWAYS[(n / 10) % RUNAWAYS.length] : undefined;
    const request = runaway ?? { code: ORDINARY[n % ORDINARY.length]?.(n) ?? "" };
    const result = await runner.run({ ...request, defaultLanguage: "auto" });
    assert.equal(result.ok ? result.value : result.error.code, runaway?.ends ?? n, request.code);
  }

  const samples: { runs: number; now: number; threads: number }[] = [];
  for (let done = 0; done < RUNS; ) {
    const end = done + SAMPLE_EVERY;
    const lane = async () => {
      while (done < end) await runOne(++done);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, lane));
    // Until the pool has let its spare engines go.
    await sleep(6500);
    samples.push({ runs: done, ...memoryOf(process.pid) });
  }
  await runner.close();

  console.log(
    `Mixed runs, ${AT_ONCE} at a time, one in ten a runaway. Each sample is taken at rest.\n`,
  );
  printTable(
    ["Runs", "Resident MB", "Threads"],
    samples.map(({ runs, now, threads }) => [runs, now, threads]),
  );
  const most = (part: typeof samples, field: "now" | "threads") =>
    Math.max(...part.map((sample) => sample[field]));
  const [early, late] = [samples.slice(0, 5), samples.slice(5)];
  printTarget(
    "memory in the second half against the first",
    most(late, "now") / most(early, "now"),
    { atMost: 1.1 },
    "x",
  );
  printTarget("threads gained in the second half", most(late, "threads") - most(early, "threads"), {
    atMost: 0,
  });
}
