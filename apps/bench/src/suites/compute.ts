import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { createDenoSandbox } from "@x/sandbox-deno";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { nearDuplicates } from "../compute/near-duplicates.js";
import type { Job } from "../engines/compare.js";
import type { Engine } from "../engines/engine.js";
import { openIsolatedVm } from "../engines/isolated-vm.js";
import { openMcpScript } from "../engines/mcp-script.js";
import { openRun } from "../engines/run.js";
import { formatMs, formatRatio, percentile, printTable, printTarget } from "../harness/index.js";
import { emptyScript, join, tools } from "../scripts/jobs.js";

const DENO = "mcp-script on Deno";
/** Long enough for the pool to replace the process that the last run used. */
const PAUSE_MS = 200;
const ROUNDS = 10;
let lastSerial = 0;

export async function run(): Promise<void> {
  const deno = openMcpScript(tools, createDenoSandbox());
  const isolatedVm = await openIsolatedVm(tools);
  const engines: Record<string, Engine> = {
    [DENO]: deno,
    "mcp-script on QuickJS": openMcpScript(tools, patientQuickJS()),
    run: await openRun(tools),
    ...(isolatedVm && { "isolated-vm": isolatedVm }),
  };
  console.log(
    `Time per script, with a fresh sandbox for every run and ${PAUSE_MS} ms between runs.`,
    "Back to back, runs on Deno also wait for processes to start. QuickJS has its CPU limit raised.\n",
  );
  try {
    for (const job of [nearDuplicates, { ...emptyScript, targets: {} }, { ...join, targets: {} }]) {
      const samples = await timeWithPauses(engines, job);
      samples.set(`${DENO}, back to back`, await timeBackToBack(deno, job));
      report(job, samples);
    }
  } finally {
    await Promise.all(Object.values(engines).map((engine) => engine.close?.()));
  }
}

/** The heavy script needs more than the default CPU allowance there. */
function patientQuickJS(): ReturnType<typeof createQuickJSSandbox> {
  const sandbox = createQuickJSSandbox();
  return {
    run: (job) => sandbox.run({ ...job, limits: { ...job.limits, cpuMs: 30_000 } }),
    close: sandbox.close,
  };
}

async function timeOnce(engine: Engine, job: Job): Promise<number> {
  const serial = ++lastSerial;
  const script = job.script(engine.toolReference, serial);
  const start = performance.now();
  const value = await engine.run(script);
  const elapsed = performance.now() - start;
  assert.deepEqual(value, job.answer(serial));
  return elapsed;
}

async function timeWithPauses(engines: Record<string, Engine>, job: Job) {
  const samples = new Map(Object.keys(engines).map((name) => [name, [] as number[]]));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, engine] of Object.entries(engines)) {
      await sleep(PAUSE_MS);
      const elapsed = await timeOnce(engine, job);
      if (round > 0) samples.get(name)?.push(elapsed);
    }
  }
  return samples;
}

/** Times pairs, because runs alternate between finding a process ready and waiting for one. */
async function timeBackToBack(engine: Engine, job: Job): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    samples.push(((await timeOnce(engine, job)) + (await timeOnce(engine, job))) / 2);
  }
  return samples.slice(1);
}

function report(job: Job, samples: Map<string, number[]>): void {
  const at = (name: string, percent: number) => percentile(samples.get(name) ?? [], percent);
  const ratio = (name: string) => at(name, 50) / at(DENO, 50);
  console.log(`### ${job.title}\n`);
  printTable(
    ["Engine", "Median", "p95", `Median ÷ ${DENO}`],
    [...samples.keys()].map((name) => [
      name,
      formatMs(at(name, 50)),
      formatMs(at(name, 95)),
      formatRatio(ratio(name)),
    ]),
  );
  for (const [name, atLeast] of Object.entries(job.targets)) {
    printTarget(`speed against ${name}`, ratio(name), { atLeast }, "x");
  }
}
