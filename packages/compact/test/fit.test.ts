import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateTokens, fit } from "../src/index.js";
import { realTokens, texts } from "./texts.js";

const tokensOf = (value) => realTokens(JSON.stringify(value));
const rows = (count) => Array.from({ length: count }, (_, id) => ({ id, name: `row ${id}` }));
const keyed = (count, valueAt) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`key${i}`, valueAt(i)]));

test("a value within the budget is the same reference", () => {
  const value = { rows: rows(20), none: null };
  const result = fit(value, { maxTokens: estimateTokens(JSON.stringify(value)) });
  expect(result.value).toBe(value);
  expect(result.cut).toEqual([]);
  expect(fit(undefined, { maxTokens: 10 })).toEqual({ value: undefined, cut: [] });
});

test("keeps a flag beside many rows, and counts the rest", () => {
  const { value, cut } = fit({ rows: Array(9000).fill("abcdef"), done: true }, { maxTokens: 500 });
  const kept = value.rows.length - 1;
  expect(kept).toBeGreaterThan(50);
  expect(value).toEqual({
    rows: [...Array(kept).fill("abcdef"), `…[${9000 - kept} items cut]`],
    done: true,
  });
  expect(cut).toEqual([{ path: "$.rows", unit: "items", kept, omitted: 9000 - kept }]);
});

test("large fields get equal shares, and a modest one stays whole", () => {
  const input = { a: rows(50_000), modest: rows(10), b: rows(500), text: texts.english.repeat(9) };
  const { value } = fit(input, { maxTokens: 2000 });
  expect(value.modest).toBe(input.modest);
  const shares = [value.a, value.b, value.text].map((part) => estimateTokens(JSON.stringify(part)));
  expect(Math.max(...shares) / Math.min(...shares)).toBeLessThan(1.25);
  expect(value.a.slice(0, -1)).toEqual(rows(value.a.length - 1));
});

test("a huge element does not hide the small ones after it", () => {
  const { value, cut } = fit([rows(9000), rows(9000), { done: true }], { maxTokens: 1000 });
  expect(value[2]).toEqual({ done: true });
  expect(cut.map(({ path }) => path)).toEqual(["$[0]", "$[1]"]);
});

test.each([
  ["numbers", (i) => i],
  ["objects", (id) => ({ id })],
])("keeps leading keys and the odd ones out among 100,000 %s", (_, valueAt) => {
  const input = keyed(100_000, (i) => (i === 50_000 ? true : valueAt(i)));
  const { value, cut } = fit({ ...input, total: 7 }, { maxTokens: 1000 });
  expect(value).toMatchObject({ key0: valueAt(0), key30: valueAt(30), key50000: true, total: 7 });
  expect(value["…"]).toBe(`…[${cut[0].omitted} keys cut]`);
  expect(Object.keys(value).length - 1 + cut[0].omitted).toBe(100_001);
  expect(tokensOf(value)).toBeLessThanOrEqual(1000);
});

test("small fields survive among more large ones than can be shown", () => {
  const input = keyed(230, (i) => (i >= 100 && i < 130 ? "ok" : rows(100)));
  const { value } = fit(input, { maxTokens: 2000 });
  expect(Object.values(value).filter((field) => field === "ok")).toHaveLength(30);
});

test("a key too long to show is counted, and the others stay", () => {
  const { value } = fit({ [texts.hex]: 1, "…": 2, id: 3 }, { maxTokens: 100 });
  expect(value).toEqual({ "…": 2, id: 3, "……": "…[1 keys cut]" });
});

test.each(["[%]", '{"a":%}'])("cuts nesting too deep to serialise: %s", (level) => {
  const [open, close] = level.split("%");
  const deep = JSON.parse(`${open.repeat(50_000)}1${close.repeat(50_000)}`);
  const { value, cut } = fit({ deep, done: true }, { maxTokens: 1_000_000 });
  expect(JSON.parse(JSON.stringify(value)).done).toBe(true);
  expect(cut).toHaveLength(1);
});

test("__proto__ stays a key", () => {
  const input = JSON.parse(`{"__proto__":${JSON.stringify(rows(900))},"done":true}`);
  const { value } = fit(input, { maxTokens: 200 });
  expect(Object.keys(value)).toEqual(["__proto__", "done"]);
  expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
});

test.each(Object.entries(texts))("%s is cut to a prefix within the real budget", (_, text) => {
  for (const maxTokens of [20, 51, 52, 53, 600]) {
    const { value, cut } = fit(text, { maxTokens });
    const [{ kept, omitted }] = cut;
    expect(value).toBe(`${text.slice(0, kept)}…[${omitted} characters cut]`);
    expect(kept + omitted).toBe(text.length);
    expect(value.isWellFormed()).toBe(true);
    expect(tokensOf(value)).toBeLessThanOrEqual(maxTokens);
    expect(tokensOf(value)).toBeGreaterThan(maxTokens * 0.5);
  }
});

test.each([0, 7, -1, Number.NaN, undefined])("refuses a budget of %s", (maxTokens) => {
  expect(() => fit(1, { maxTokens })).toThrow(/maxTokens must be a number of at least 8/);
});

/** Checks that `shown` differs from `original` exactly where `cuts` says. */
function expectAccounted(original, shown, path, cuts) {
  if (Object.is(original, shown)) return;
  const cut = cuts.get(path);
  cuts.delete(path);
  if (typeof original !== "object") {
    expect(shown.slice(0, cut.kept)).toBe(String(original).slice(0, cut.kept));
    expect(cut.kept + cut.omitted).toBe(String(original).length);
    return;
  }
  const keys = typeof shown === "string" ? [] : Object.keys(shown).slice(0, cut?.kept);
  expect(keys.length + (cut?.omitted ?? 0)).toBe(Object.keys(original).length);
  for (const key of keys) {
    const named = /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
    const step = Array.isArray(original) ? `[${key}]` : named;
    expectAccounted(original[key], shown[key], path + step, cuts);
  }
}

test("any value fits any budget, and every difference is a counted cut", () => {
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.jsonValue(), fc.string({ unit: "binary", maxLength: 300, size: "max" })),
      fc.array(tie("json")),
      fc.dictionary(fc.string(), tie("json")),
    ),
  }));
  fc.assert(
    fc.property(json, fc.integer({ min: 8, max: 1500 }), (input, maxTokens) => {
      const before = JSON.stringify(input);
      const { value, cut } = fit(input, { maxTokens });
      expect(tokensOf(value)).toBeLessThanOrEqual(maxTokens);
      expect(cut.length === 0).toBe(estimateTokens(before) <= maxTokens);
      const cuts = new Map(cut.map((each) => [each.path, each]));
      expectAccounted(input, value, "$", cuts);
      expect([...cuts.keys()]).toEqual([]);
      expect(JSON.stringify(input)).toBe(before);
    }),
    { seed: 1, numRuns: 300 },
  );
});
