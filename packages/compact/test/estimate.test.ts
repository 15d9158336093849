import fc from "fast-check";
import { expect, test } from "vitest";
import * as api from "../src/index.js";
import { realTokens, texts } from "./texts.js";

const { estimateTokens } = api;

test("exports", () => {
  expect(Object.keys(api).sort()).toEqual(["estimateTokens", "fit", "trim"]);
});

test.each(Object.entries(texts))("errs high, but not wastefully, on %s", (_, text) => {
  const ratio = estimateTokens(text) / realTokens(text);
  expect(ratio).toBeGreaterThanOrEqual(1);
  expect(ratio).toBeLessThan(1.65);
});

test("an empty text has no tokens", () => {
  expect(estimateTokens("")).toBe(0);
});

test("is never low on arbitrary JSON", () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: "binary" }), fc.jsonValue(), (a, b) => {
      const text = JSON.stringify([a, b]);
      expect(estimateTokens(text)).toBeGreaterThanOrEqual(realTokens(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});
