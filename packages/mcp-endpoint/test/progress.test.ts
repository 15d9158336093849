import fc from "fast-check";
import { expect, test } from "vitest";
import { ProgressSequence } from "../src/calls/progress.js";

test("a lone source keeps its figures", () => {
  const sequence = new ProgressSequence();
  const next = (progress) =>
    sequence.next({ server: "s", tool: "t", progress, total: 1, message: "m" });
  expect([0, 0.5].map(next)).toEqual([
    { progress: 0, total: 1, message: "s.t: m" },
    { progress: 0.5, total: 1, message: "s.t: m" },
  ]);
  expect(next(0.25)).toEqual({ progress: 1, message: "s.t (0.25/1): m" });
});

test("any reports make a finite, increasing sequence", () => {
  const figure = fc.oneof(fc.double(), fc.nat(5));
  const report = fc.record({
    server: fc.constantFrom("a", "a", "a", "b"),
    tool: fc.constant("t"),
    progress: figure,
    total: fc.option(figure, { nil: undefined }),
  });
  const property = fc.property(fc.array(report), (reports) => {
    const sequence = new ProgressSequence();
    let last = -1;
    for (const { progress, total = 0 } of reports.map((each) => sequence.next(each))) {
      expect(progress).toBeGreaterThan(last);
      expect([progress, total].every(Number.isFinite)).toBe(true);
      last = progress;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
