import assert from "node:assert/strict";
import {
  formatMs,
  formatRatio,
  printTable,
  printTarget,
  type Timing,
  timeSideBySide,
} from "../harness/index.js";
import type { Engine } from "./engine.js";
import { OURS } from "./index.js";

/** `serial` is new for each run and goes into the source and the answer, so no cache can help. */
export interface Job {
  title: string;
  script(tool: Engine["toolReference"], serial: number): string;
  answer(serial: number): unknown;
  /** By peer: how many times faster than it we aim to be, at the median. */
  targets: Record<string, number>;
  /** By peer: why it cannot do this job. */
  leftOut?: Record<string, string>;
}

/** Times one job on the engines and prints the table and the targets. */
export async function compareEngines(
  engines: Record<string, Engine>,
  job: Job,
): Promise<Record<string, Timing>> {
  let lastSerial = 0;
  const contenders = Object.entries(engines)
    .filter(([name]) => !job.leftOut?.[name])
    .map(([name, engine]) => {
      const run = async () => {
        const serial = ++lastSerial;
        return { serial, value: await engine.run(job.script(engine.toolReference, serial)) };
      };
      return [name, run] as const;
    });
  const times = await timeSideBySide(Object.fromEntries(contenders), {
    check: ({ serial, value }) => assert.deepEqual(value, job.answer(serial)),
    warmup: 1,
    rounds: 6,
    runsPerRound: 10,
    // TanStack's runs leave background work that would stall the next engine for up to 170 ms.
    leadInMs: 200,
  });
  const ours = times[OURS]?.median ?? Number.NaN;

  console.log(`### ${job.title}\n`);
  printTable(
    ["Engine", "Median", "p95", `Median ÷ ${OURS}`],
    Object.entries(times).map(([name, { median, p95 }]) => [
      name,
      formatMs(median),
      formatMs(p95),
      formatRatio(median / ours),
    ]),
  );
  for (const [name, reason] of Object.entries(job.leftOut ?? {})) {
    console.log(`${name} is left out: ${reason}.\n`);
  }
  for (const [name, atLeast] of Object.entries(job.targets)) {
    const peer = times[name];
    if (peer) printTarget(`speed against ${name}`, peer.median / ours, { atLeast }, "x");
  }
  return times;
}
