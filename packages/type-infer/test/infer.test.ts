import { describe, expect, it } from "vitest";
import * as api from "../src/index.js";
import { inferSchema, shapeOf, shapeToSchema } from "../src/index.js";
import * as storeApi from "../src/store.js";
import { times, validatorOf } from "./helpers.js";

const string = { type: "string" };
const number = { type: "number" };
const mapOf = (values) => ({ type: "object", additionalProperties: values });
const rowOf = (rows) => inferSchema([rows]).items.properties;

it("exports these names", () => {
  expect(Object.keys(api).sort()).toEqual([
    "createMemoryTypeStore",
    "describeDrift",
    "exportTypes",
    "importTypes",
    "inferSchema",
    "mergeShapes",
    "shapeOf",
    "shapeToSchema",
  ]);
  expect(Object.keys(storeApi)).toEqual(["createTypeStore"]);
});

describe("fields", () => {
  it("keeps optional apart from nullable", () => {
    expect(
      inferSchema([
        { id: 1, note: null, tag: "a" },
        { id: 2.5, note: "b" },
      ]),
    ).toStrictEqual({
      type: "object",
      properties: { id: number, note: { type: ["string", "null"] }, tag: string },
      required: ["id", "note"],
    });
  });

  it("leaves null and [] open until a later result fills them", () => {
    const empty = { rows: [], next: null };
    expect(inferSchema([empty]).properties).toEqual({
      rows: { type: "array", items: {} },
      next: {},
    });
    expect(inferSchema([empty, { rows: [{ id: 1 }], next: "c" }]).properties).toEqual({
      rows: {
        type: "array",
        items: { type: "object", properties: { id: number }, required: ["id"] },
      },
      next: { type: ["string", "null"] },
    });
  });

  it("learns from the last of many elements", () => {
    expect(rowOf([...times(50_000, (id) => ({ id })), { id: "x" }]).id.type).toEqual([
      "string",
      "number",
    ]);
  });

  it("takes undefined for absent, as JSON does", () => {
    expect(inferSchema([{ id: 1, note: undefined }])).toEqual(inferSchema([{ id: 1 }]));
  });

  it.each([
    { temperature: 21, humidity: 40 },
    { id: "1", nombre: "a", ciudad: "b" },
    { nombre: "a", edad: 3 },
    { 名称: "a", 数量: 3 },
    { "First Name": "a", "Due Date": "b" },
    { line1: "a", line2: "b" },
    { p50: 1, p99: 2 },
    { "+1": 1, "-1": 2, total_count: 3 },
    { "@odata.context": "a", $schema: "b", _id: "c", value: [] },
    { constructor: 1, toString: "a" },
    { oauth2Enabled: true, s3Bucket: "a", x509Certificate: "b", k8sVersion: "c", IPv4Address: "d" },
    { summary: "a", customfield_10020: 3 },
  ])("names every field of %j", (sample) => {
    expect(inferSchema([sample]).required).toEqual(Object.keys(sample).sort());
  });

  it("is open without samples, and refuses what is no list of them", () => {
    expect(inferSchema([])).toEqual({});
    expect(() => inferSchema({ id: 1 })).toThrow("pass [value]");
  });
});

describe("strings", () => {
  it.each([
    [["2024-02-29"], "date"],
    [["2024-05-01T10:00:00Z", "2024-05-01T10:00:00.123+02:00"], "date-time"],
    [["2023-02-29"], undefined],
    [["2024-05-01T10:00:00"], undefined],
    [["2024-05-01", ""], undefined],
  ])("%j has the format %s", (samples, format) => {
    expect(inferSchema(samples)).toEqual({ type: "string", format });
  });

  it("describes JSON held in a string, while every string holds some", () => {
    expect(inferSchema(['{"id":1}', ' {"id":2}'])).toEqual({
      type: "string",
      contentMediaType: "application/json",
      contentSchema: inferSchema([{ id: 1 }]),
    });
    expect(inferSchema(['{"id":1}', "[FILE] a.txt"])).toEqual(string);
    expect(inferSchema(["42"])).toEqual(string);
  });
});

describe("literal unions", () => {
  const customer = (id) => ({
    id,
    tier: ["enterprise", "pro", "free"][id % 3],
    status: id % 8 ? "active" : "inactive",
  });

  it("come from many records, in one result or in many", () => {
    const expected = {
      id: number,
      tier: { type: "string", enum: ["enterprise", "free", "pro"] },
      status: { type: "string", enum: ["active", "inactive"] },
    };
    expect(rowOf(times(500, customer))).toEqual(expected);
    expect(inferSchema(times(500, customer)).properties).toEqual(expected);
    expect(shapeToSchema(shapeOf(times(500, customer))).items.properties).toEqual(expected);
  });

  it("outlast a later, smaller result", () => {
    expect(
      inferSchema([times(500, customer), [customer(1)]]).items.properties.tier.enum,
    ).toHaveLength(3);
  });

  it("do not come from a few records, however often they are seen", () => {
    expect(inferSchema(times(200, () => times(6, customer))).items.properties.tier).toEqual(string);
  });

  it("do not come from one value, or from many", () => {
    expect(rowOf(times(500, (id) => ({ id, tier: "pro" }))).tier).toEqual(string);
    expect(rowOf(times(500, (id) => ({ id, tier: "abcdefghijklmn"[id % 14] }))).tier).toEqual(
      string,
    );
  });
});

describe("tagged unions", () => {
  it("tie fields to the tag that decides them", () => {
    const schema = inferSchema([
      { kind: "circle", radius: 1 },
      { kind: "box", width: 1, height: 2 },
      { kind: "frame", width: 3, height: 4 },
    ]);
    expect(schema.anyOf.map(({ properties, required }) => [properties.kind, required])).toEqual([
      [{ type: "string", enum: ["box", "frame"] }, ["height", "kind", "width"]],
      [{ type: "string", const: "circle" }, ["kind", "radius"]],
    ]);
  });

  it("are found when only the payload differs", () => {
    const fits = validatorOf(
      inferSchema([
        { type: "click", data: { x: 1, y: 2 } },
        { type: "key", data: { code: "a" } },
      ]),
    );
    expect(fits({ type: "key", data: { code: "b" } })).toBe(true);
    expect(fits({ type: "key", data: { x: 1, y: 2 } })).toBe(false);
  });

  it("are not made when the tag decides little", () => {
    const schema = inferSchema([
      { type: "user", id: 1 },
      { type: "bot", id: 2, owner: "a" },
    ]);
    expect(schema.properties).toEqual({ type: string, id: number, owner: string });
  });
});

describe("arrays and maps", () => {
  it("finds tuples, and gives them up when the length varies", () => {
    expect(
      inferSchema([
        [
          [1, "a"],
          [2, null],
        ],
      ]).items,
    ).toEqual({
      type: "array",
      prefixItems: [number, { type: ["string", "null"] }],
      items: false,
      minItems: 2,
    });
    expect(
      inferSchema([
        [1, "a"],
        [1, "a", 2],
      ]).items,
    ).toEqual({ type: ["string", "number"] });
    expect(inferSchema([[1.5, 2.5]]).items).toEqual(number);
  });

  it.each([
    "17",
    "2024-05-01",
    "1.2.3",
    "a@example.com",
    "cus_N8f3kQ2x",
    "src/index.ts",
    "README.md",
    "0b9c7c1e-58a5-4f0e-9d55-0f6c1d3a7e21",
    "__proto__",
  ])("takes an object keyed by %s for a map", (name) =>
    expect(inferSchema([{ [name]: 1 }])).toEqual(mapOf(number)),
  );

  it("folds entries with ordinary words for keys into the map", () => {
    expect(inferSchema([{ express: "1" }, { "@x/core": "2" }, {}])).toEqual(mapOf(string));
  });

  it("keeps a record whose sibling result is a map of something else", () => {
    expect(inferSchema([{ title: "a" }, { 17: 1 }]).anyOf).toEqual([
      inferSchema([{ title: "a" }]),
      mapOf(number),
    ]);
  });
});

describe("recursion", () => {
  const tree = (depth) => ({ name: "n", children: depth ? times(2, () => tree(depth - 1)) : [] });
  const leafless = (depth) =>
    depth ? { name: "n", children: [leafless(depth - 1)] } : { name: "n", size: 1 };
  const binary = (depth) =>
    depth ? { value: 1, left: binary(depth - 1), right: binary(depth - 1) } : null;
  const thread = (depth) => ({
    body: "b",
    replies: { count: 1, items: depth ? [thread(depth - 1)] : [] },
  });
  const folders = (depth) => ({ size: 1, entries: depth ? { "a/b": folders(depth - 1) } : {} });

  it.each([tree, leafless, binary, thread, folders])("lets deeper values fit: %o", (make) => {
    const schema = inferSchema([make(4)]);
    expect(Object.keys(schema.$defs)).toHaveLength(1);
    const fits = validatorOf(schema);
    expect(fits(make(9))).toBe(true);
    const spoiled = JSON.stringify(make(9)).replace(
      /(.*)"(name|value|body|size)":[^,}]+/,
      '$1"$2":true',
    );
    expect(fits(JSON.parse(spoiled))).toBe(false);
  });

  it("is not seen in envelopes around different things", () => {
    const connection = (node) => ({ total: 1, edges: [{ cursor: "c", node }] });
    const issues = connection({ id: 1, title: "t", comments: connection({ id: 2, title: "t" }) });
    expect(inferSchema([{ issues }]).$defs).toBeUndefined();
    expect(inferSchema([{ data: { data: [1] } }]).$defs).toBeUndefined();
  });
});

describe("limits", () => {
  it("reads a chain of 100,000 links to its end", () => {
    const chain = JSON.parse(
      `${'{"id":1,"next":'.repeat(100_000)}{"id":"x","next":null}${"}".repeat(100_000)}`,
    );
    expect(inferSchema([chain]).$defs.TreeNode.properties.id.type).toEqual(["string", "number"]);
  });

  it("leaves what is nested too deep open", () => {
    const nested = JSON.parse("[".repeat(100_000) + "]".repeat(100_000));
    expect(validatorOf(shapeToSchema(shapeOf(nested)))(nested)).toBe(true);
  });

  it("bounds the shape of a value whose parts are all unlike", () => {
    const wide = (prefix, make) => Object.fromEntries(times(60, (n) => [`${prefix}${n}`, make()]));
    const shape = shapeOf(wide("field", () => wide("column", () => wide("option", () => 1))));
    expect(JSON.stringify(shape).length).toBeLessThan(200_000);
    expect(shapeToSchema(shape).properties.field0.required).toHaveLength(60);
  });

  it("stops naming fields when there are too many", () => {
    expect(inferSchema(times(600, (n) => ({ [`field${n}`]: "a" })))).toEqual({ type: "object" });
  });

  it("refuses a circular value", () => {
    const ring = { id: 1, next: { id: 2, next: { id: 3, next: {} } } };
    ring.next.next.next = ring;
    expect(() => inferSchema([ring])).toThrow("circular");
  });
});

describe("thin evidence", () => {
  const issue = (id) => ({
    id,
    title: "a",
    url: "b",
    size: 1,
    score: 2,
    labels: ["c"],
    locked: false,
    description: "d",
  });

  it("leaves optional the fields that APIs often omit, until 30 objects have had them", () => {
    const few = inferSchema([1, 2].map(issue));
    expect(few.required).toEqual(["id", "score", "size", "title", "url"]);
    expect(inferSchema(Array.from({ length: 30 }, (_, id) => issue(id))).required).toHaveLength(8);
  });

  it("keeps most fields required", () => {
    const flags = {
      open: true,
      locked: true,
      draft: true,
      merged: true,
      public: true,
      active: true,
      muted: true,
    };
    expect(inferSchema([flags]).required).toHaveLength(4);
  });
});
