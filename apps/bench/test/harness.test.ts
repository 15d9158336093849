import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import {
  corpusFolder,
  countTokens,
  percentile,
  printTable,
  printTarget,
  timeSideBySide,
} from "../src/harness/index.js";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function printed(print) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  print();
  return log.mock.calls.join("\n");
}

test("a percentile is the least sample with that share of the samples at or below it", () => {
  const samples = fc.array(fc.nat(), { minLength: 1 });
  const property = fc.property(samples, fc.integer({ min: 1, max: 100 }), (values, percent) => {
    const result = percentile(values, percent);
    const share = (keep) => (100 * values.filter(keep).length) / values.length;
    expect(share((value) => value <= result)).toBeGreaterThanOrEqual(percent);
    expect(share((value) => value < result)).toBeLessThan(percent);
  });
  fc.assert(property, { seed: 1 });
});

test("rounds interleave, and every answer is checked, warm-up included", async () => {
  const seen = [];
  await timeSideBySide(
    { a: (round) => `a${round}`, b: async (round) => `b${round}` },
    { check: (answer) => seen.push(answer), warmup: 1, rounds: 1, runsPerRound: 2 },
  );
  expect(seen.slice(0, 4).sort()).toEqual(["a0", "a0", "b0", "b0"]);
  expect(seen.slice(4).sort()).toEqual(["a1", "a1", "b1", "b1"]);
});

test("warm-up, lead-in and checking are not timed", async () => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  // Each turn has one lead-in run and one timed run; the first turn is the warm-up.
  const costs = [50, 50, 50, 1, 50, 3, 50, 2];
  const times = await timeSideBySide(
    { only: () => (now += costs.shift()) },
    { check: () => (now += 1000), warmup: 1, rounds: 3, leadInMs: 10 },
  );
  expect(times).toEqual({ only: { median: 2, p95: 3 } });
});

test("a wrong answer stops the timing and names the contender", async () => {
  const timing = timeSideBySide(
    { right: () => 1, wrong: () => sleep(0, 2) },
    { check: (answer) => expect(answer).toBe(1) },
  );
  await expect(timing).rejects.toThrow("wrong failed in round 0");
});

test("a table is aligned Markdown", () => {
  expect(printed(() => printTable(["Name", "n"], [["a|b", 12345]]))).toBe(
    "| Name |      n |\n| ---- | -----: |\n| a\\|b | 12,345 |\n",
  );
});

test.each([
  [2, { atLeast: 2 }, "- met: speed: 2x (target: at least 2x)\n"],
  [1.9, { atLeast: 2 }, "- **missed**: speed: 1.9x (target: at least 2x)\n"],
  [2, { atMost: 2 }, "- met: speed: 2x (target: at most 2x)\n"],
  [Number.NaN, { atMost: 2 }, "- **missed**: speed: NaNx (target: at most 2x)\n"],
])("the target line for %d against %o", (measured, bound, line) => {
  expect(printed(() => printTarget("speed", measured, bound, "x"))).toBe(line);
});

test("tokens are counted, and a special token's spelling is ordinary text", () => {
  expect(countTokens("hello world")).toBe(2);
  expect(countTokens("<|endoftext|>")).toBeGreaterThan(1);
});

test("a suite without its corpus says that it is skipped", () => {
  vi.stubEnv("MCP_SCRIPT_CORPUS", undefined);
  expect(printed(() => expect(corpusFolder()).toBeUndefined())).toMatch(/skipped: set MCP_SCRIPT/);
});

test("an unknown suite is refused with the names of the known ones", () => {
  const bench = fileURLToPath(new URL("../dist/bench.js", import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, [bench, "nope"], { encoding: "utf8" });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^Unknown suite: nope\. Suites: .*scripts/);
});
