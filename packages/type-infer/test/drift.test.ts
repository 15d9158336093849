import { expect, it } from "vitest";
import { describeDrift, inferSchema } from "../src/index.js";
import { times } from "./helpers.js";

const drift = (before, next) => describeDrift(inferSchema([before]), inferSchema([before, next]));
const tiers = times(90, (id) => ({ id, tier: id % 2 ? "pro" : "free" }));
const shapes = [
  { kind: "box", side: 1 },
  { kind: "circle", radius: 1 },
];

it.each([
  [
    { rows: [{ id: 1 }] },
    { rows: [{ id: "a" }] },
    "result.rows[].id: was number, now string | number",
  ],
  [
    { id: 1, "Due Date": "a" },
    { id: 1 },
    'result["Due Date"]: was always present, now sometimes missing',
  ],
  [{ owner: { id: 1 } }, { owner: null }, "result.owner: was object, now object | null"],
  [
    { "a@example.com": 1 },
    { "b@example.com": true },
    "result[*]: was number, now number | boolean",
  ],
  [
    tiers,
    [{ id: 1, tier: "gold" }],
    'result[].tier: was "free" | "pro", now "free" | "gold" | "pro"',
  ],
  [shapes, [{ kind: "circle", radius: "1" }], "result[].radius: was number, now string | number"],
  ['{"id":1}', '{"id":null}', "JSON.parse(result).id: was number, now number | null"],
  ['{"id":1}', "gone", "result: no longer always holds JSON"],
  [
    { id: 1, next: { id: 2, next: null } },
    { id: "a", next: null },
    "result.id: was number, now string | number",
  ],
])("reports %j, then %j", (before, next, line) => {
  expect(drift(before, next)).toEqual([line]);
});

it("is silent about new fields and filled-in open values", () => {
  expect(drift({ rows: [], next: null }, { rows: [{ id: 1 }], next: "c", total: 1 })).toEqual([]);
});

it("keeps to a few lines", () => {
  const lines = drift(Object.fromEntries(times(20, (n) => [`field${n}`, 1])), {});
  expect(lines).toHaveLength(6);
  expect(lines.at(-1)).toBe("and 15 more changes");
});
