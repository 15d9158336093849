import { expect, test } from "vitest";
import { MemoryBudget } from "../src/host/memory-budget.js";

const MB = 2 ** 20;

function open(totalMb, maxMb = 1536) {
  const budget = new MemoryBudget(totalMb);
  const ask = (run, mb) => budget.request(run, mb * MB);
  const start = (mb, max = maxMb) => {
    const run = { heldBytes: 0, wantedBytes: 0, maxBytes: max * MB, onGrant() {} };
    ask(run, mb);
    return run;
  };
  return { budget, ask, start };
}
const held = (...runs) => runs.map((run) => run.heldBytes / MB);

test.each([
  [64, 16, 1536],
  [10, 256, 256],
])("%i runs of %i MB all fit in the default budget", (count, mb, maxMb) => {
  const { start } = open(2560, maxMb);
  expect(held(...Array.from({ length: count }, () => start(mb)))).toEqual(Array(count).fill(mb));
});

test("large runs go oldest first, and small ones pass them", () => {
  const { budget, start } = open(2560);
  const runs = [start(1500), start(1400), start(100), start(8)];
  expect(held(...runs)).toEqual([1500, 0, 0, 8]);
  budget.release(runs[0]);
  expect(held(...runs.slice(1))).toEqual([1400, 100, 8]);
});

test("runs that wait to become large do not use up the small ones' share", () => {
  const { ask, start } = open(2560);
  start(1500);
  for (const run of Array.from({ length: 60 }, () => start(8))) ask(run, 1000);
  expect(held(start(8))).toEqual([8]);
});

test("an old run that holds little does not keep a large one waiting", () => {
  const { ask, start } = open(2560);
  const [, large] = [start(8), start(8)];
  ask(large, 1536);
  expect(held(large)).toEqual([1536]);
});

test("a budget below a run's limit does not stop it", () => {
  const { start } = open(64);
  expect(held(start(1000), start(8), start(1000))).toEqual([1000, 8, 0]);
});

test("under a steady stream of runs, the total holds and every run finishes", () => {
  for (let seed = 1; seed <= 20; seed++) {
    let state = seed;
    const random = (below) => {
      state = (state * 48271) % 2147483647;
      return state % below;
    };
    const { budget, ask, start } = open(2560);
    const live = new Map();
    let peak = 0;
    let longestLife = 0;
    for (let step = 0; step < 6000 || live.size > 0; step++) {
      if (step < 6000 && live.size < 30) {
        const max = [64, 256, 1536][random(3)];
        live.set(start(8, max), { goal: random(4) ? 8 : 8 + random(max - 8), born: step });
      }
      const able = [...live.keys()].filter((run) => run.heldBytes >= run.wantedBytes);
      if (able.length === 0) throw new Error(`deadlock with seed ${seed}`);
      const run = able[random(able.length)];
      const { goal, born } = live.get(run);
      if (run.heldBytes < goal * MB) ask(run, Math.min(goal, (run.heldBytes / MB) * 2));
      else {
        live.delete(run);
        budget.release(run);
        longestLife = Math.max(longestLife, step - born);
      }
      const total = held(...live.keys()).reduce((sum, mb) => sum + mb, 0);
      peak = Math.max(peak, total);
    }
    expect(peak).toBeLessThanOrEqual(2560);
    expect(longestLife).toBeLessThan(1000);
  }
});
