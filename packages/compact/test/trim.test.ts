import fc from "fast-check";
import { expect, test } from "vitest";
import { trim } from "../src/index.js";

const api = "https://api.example.com";
const page = "https://example.com";

const issue = {
  id: 7,
  url: `${api}/issues/7`,
  html_url: `${page}/issues/7`,
  comments_url: `${api}/issues/7/comments`,
  labels_url: `${api}/issues/7/labels{/name}`,
  assignee: null,
  body: "",
  labels: [],
  locked: false,
  comments: 0,
};

test("drops nulls, empty values and API links, and says so", () => {
  expect(trim(issue)).toEqual({
    value: { id: 7, html_url: `${page}/issues/7`, locked: false, comments: 0 },
    dropped:
      "Dropped fields: 1 null (assignee); 2 empty (body, labels); 3 API links (url, comments_url, …).",
  });
});

test.each([
  ["a self link", { key: "A-1", self: `${page}/rest/api/2/issue/1` }, { key: "A-1" }],
  ["HAL links", { id: 1, _links: { self: { href: "/o/1" }, owner: { href: "/u/2" } } }, { id: 1 }],
  [
    "HAL links beside a next page and a web page",
    { _links: { self: { href: "/o" }, next: { href: "/o/2" }, webui: "/wiki/o" } },
    { _links: { next: { href: "/o/2" }, webui: "/wiki/o" } },
  ],
  ["a list of relations", { id: 1, links: [{ rel: "self", href: `${api}/o/1` }] }, { id: 1 }],
  [
    "Kubernetes bookkeeping",
    {
      name: "web",
      selfLink: "/api/v1/pods/web",
      managedFields: [{ manager: "kubectl" }],
      annotations: { "kubectl.kubernetes.io/last-applied-configuration": "{}" },
    },
    { name: "web" },
  ],
  [
    "the avatar of someone mentioned",
    [{ author: { id: 1, avatar_url: `${page}/1.png` } }],
    [{ author: { id: 1 } }],
  ],
  [
    "smaller sizes of a picture",
    { image_24: `${page}/24.png`, image_512: `${page}/512.png` },
    { image_512: `${page}/512.png` },
  ],
])("drops %s", (_, input, expected) => {
  expect(trim(input).value).toEqual(expected);
});

test.each([
  ["the end of paging", { id: 1, next_cursor: null, nextPageToken: "", next: null }],
  ["a next page", { id: 1, next_url: `${api}/o/1/more`, "@odata.nextLink": `${api}/o?skip=1` }],
  ["a next page by relation", { id: 1, links: [{ rel: "next", href: `${api}/o/2` }] }],
  ["a cursor that is an object", { id: 1, cursor: { id: 1, shard: null } }],
  ["an empty answer", { query_id: "q", region: "eu", items: [] }],
  ["an empty list in an envelope", { ok: true, total: 0, channels: [] }],
  ["a null answer", { data: { user: null } }],
  ["array elements", [null, "", [], {}, { a: null }, `${api}/o/1`]],
  ["an empty selector", { name: "deny", podSelector: {}, emptyDir: {} }],
  ["the field of a tagged value", { id: 1, type: "date", date: null }],
  ["links for people", { id: 1, web_url: `${page}/api/1`, permalink: page, url: `${page}/1` }],
  ["downloads", { id: 1, download_url: `${api}/f/1`, asset_url: `${api}/f/1?signature=x` }],
  ["pictures that were asked for", { icons: [{ id: 1, icon_url: `${page}/1.svg` }] }],
  ["the avatar of the user asked for", { user: { id: 1, avatar_url: `${page}/1.png` } }],
  ["a link that is the only identity", { pull_request: { url: `${api}/pulls/1`, merged: true } }],
  ["a search hit", { id: 1, title: "Reference", url: `${page}/api/reference` }],
  ["settings", { id: 1, url: `${api}/hooks/in`, callback_url: `${api}/1/done` }],
  ["a lone service address", { name: "billing", service_url: `${api}/v1` }],
  ["environment variables", { name: "a", A_URL: `${api}/a`, B_URL: `${api}/b` }],
])("keeps %s", (_, input) => {
  const { value, dropped } = trim(input);
  expect(value).toEqual(input);
  expect(value).toBe(input);
  expect(dropped).toBe("");
});

test.each([
  [
    "an empty list and null",
    [
      { id: 1, allowed_ips: [] },
      { id: 2, allowed_ips: null },
    ],
  ],
  ["an empty list and no field", [{ id: 1, allowed_ips: [] }, { id: 2 }]],
  ["null and no field", [{ id: 1, assignee: null }, { id: 2 }]],
  [
    "two kinds of empty",
    [
      { id: 1, scope: "" },
      { id: 2, scope: {} },
    ],
  ],
  ["one name at two depths", { id: 1, allowed_ips: null, rule: { on: true, allowed_ips: [] } }],
  ["the entries of a map", { read: { on: true, allowed_ips: [] }, write: { on: true } }],
  ["a link and no link", [{ id: 1, parent_url: `${api}/o/1{/x}` }, { id: 2 }]],
])("does not merge %s", (_, input) => {
  expect(trim(input)).toEqual({ value: input, dropped: "" });
});

test("a null stays where its field is otherwise dropped as a link", () => {
  const rows = [
    { id: 1, parent_url: `${api}/o/1{/x}` },
    { id: 2, parent_url: null },
  ];
  expect(trim(rows).value).toEqual([{ id: 1 }, { id: 2, parent_url: null }]);
});

test("the note names every empty field that goes", () => {
  const empties = Array.from({ length: 30 }, (_, i) => [`list_${i}_`, []]);
  const { value, dropped } = trim({ id: 1, ...Object.fromEntries(empties) });
  expect(dropped).toContain("12 empty");
  for (const [key] of empties) expect(dropped.includes(key)).toBe(!(key in value));
});

test("rows that differ in their blanks still differ", () => {
  const blank = fc.constantFrom(null, "", [], {}, 1);
  const fields = { id: fc.constant(1), a: blank, b: blank };
  const row = fc.record({ ...fields, c: fc.record(fields) }, { requiredKeys: ["id"] });
  const distinct = (rows) => new Set(rows.map((one) => JSON.stringify(one))).size;
  fc.assert(
    fc.property(fc.array(row), (rows) => distinct(trim(rows).value) === distinct(rows)),
    { seed: 1, numRuns: 500 },
  );
});

test("each rule can be turned off, and keys kept or dropped", () => {
  expect(trim(issue, { nulls: false, empty: false, links: false }).value).toBe(issue);
  expect(trim(issue, { nulls: false }).value).toHaveProperty("assignee", null);
  const { value, dropped } = trim(
    { id: 1, etag: "x", raw: issue, next: { etag: "y", id: 2 } },
    { keep: ["raw", "id"], drop: ["etag", "id"] },
  );
  expect(value).toEqual({ id: 1, raw: issue, next: { id: 2 } });
  expect(dropped).toBe("Dropped fields: 2 by configuration (etag).");
});

test("keys stay data: __proto__ is kept, and the note is one short line", () => {
  const { value } = trim(JSON.parse('{"__proto__":{"a":1,"b":null}}'));
  expect(JSON.stringify(value)).toBe('{"__proto__":{"a":1}}');
  const keys = Array.from({ length: 1000 }, (_, i) => [`\n${i}${"x".repeat(500)}`, null]);
  expect(trim({ id: 1, ...Object.fromEntries(keys) }).dropped).toMatch(/^.{1,500}$/);
});

test("survives very deep nesting", () => {
  const deep = JSON.parse(`${'{"a":['.repeat(50_000)}1${"]}".repeat(50_000)}`);
  expect(trim({ deep, b: null }).dropped).toBe("Dropped fields: 1 null (b).");
});

/** Checks that `trimmed` is `original` less some noise, and returns how many fields are gone. */
function countDropped(original, trimmed) {
  if (typeof original !== "object" || original === null) {
    expect(trimmed).toBe(original);
    return 0;
  }
  const keys = Object.keys(original);
  const kept = Object.keys(trimmed);
  expect(keys.filter((key) => kept.includes(key))).toEqual(kept);
  expect(kept.length === 0).toBe(keys.length === 0);
  const gone = keys.filter((key) => !kept.includes(key));
  if (Array.isArray(original)) expect(gone).toEqual([]);
  for (const key of gone) {
    expect(key).not.toBe("next");
    expect(JSON.stringify(original[key])).toMatch(/^(null|""|\[\]|\{\})$|api\./);
  }
  return kept.reduce((sum, key) => sum + countDropped(original[key], trimmed[key]), gone.length);
}

test("only ever removes noise, never empties an object, and counts what it removed", () => {
  const key = fc.constantFrom("id", "a", "b", "url", "a_url", "self", "next", "_links", "items");
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, "", 0, false, 1, "x", `${api}/o/1`),
      fc.array(tie("json"), { maxLength: 3 }),
      fc.dictionary(key, tie("json"), { maxKeys: 6 }),
    ),
  }));
  fc.assert(
    fc.property(json, (input) => {
      const before = JSON.stringify(input);
      const { value, dropped } = trim(input);
      const counted = (dropped.match(/\d+/g) ?? []).reduce((sum, n) => sum + Number(n), 0);
      expect(countDropped(input, value)).toBe(counted);
      expect(JSON.stringify(input)).toBe(before);
    }),
    { seed: 1, numRuns: 500 },
  );
});
