import { toolsToDts } from "@x/schema-to-dts";
import { inferSchema } from "@x/type-infer";
import { Ajv } from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzeScript, checkArguments } from "../src/index.js";
import { catalogOf } from "./shop.js";

const toolOf = (schema, extra = {}) => ({
  name: "t",
  inputSchema: { type: "object", properties: { v: schema }, required: ["v"], ...extra },
});
const check = (schema, v, extra?) => checkArguments(toolOf(schema, extra), { v });
const string = { type: "string" };
const variant = (kind, key) => ({
  type: "object",
  properties: { kind: { const: kind }, [key]: string },
  required: ["kind", key],
});
const tagged = { oneOf: [variant("move", "to"), variant("rename", "name")] };

test.each([
  ["a missing key", string, undefined, "args.v is required."],
  ["null for a required key", string, null, "args.v must be a string, not null."],
  ["a constant", { const: 1 }, 2, "args.v must be 1, not 2."],
  [
    "a list of types",
    { type: ["number", "array"] },
    {},
    "args.v must be a number or an array, not an object.",
  ],
  ["text for a list", { type: "array" }, "a", 'args.v must be an array, not "a".'],
  [
    "a nullable enum",
    { anyOf: [{ enum: ["asc"] }, { type: "null" }] },
    "up",
    'args.v must be "asc", not "up".',
  ],
  [
    "a wrong tag",
    tagged,
    { kind: "copy" },
    'args.v.kind must be one of "move", "rename", not "copy".',
  ],
  [
    "the variant that the tag names",
    tagged,
    { kind: "rename", to: "x" },
    "args.v.name is required.",
  ],
  [
    "allOf",
    { allOf: [variant("a", "x"), { properties: { n: { type: "number" } } }] },
    { kind: "a", x: "", n: [] },
    "args.v.n must be a number, not an array.",
  ],
  [
    "a tuple",
    { prefixItems: [string, { type: "number" }] },
    ["a", "b"],
    'args.v[1] must be a number, not "b".',
  ],
  [
    "a map",
    { additionalProperties: { type: "number" } },
    { "a b": "x" },
    'args.v["a b"] must be a number, not "x".',
  ],
  [
    "a key named like a built-in",
    { required: ["constructor"] },
    {},
    "args.v.constructor is required.",
  ],
])("refuses %s", (_, schema, value, message) => {
  expect(check(schema, value)).toEqual([message]);
});

test.each([
  ["text for a number", { type: "integer" }, " 5"],
  ["text for a numeric enum", { enum: [1, 2] }, "2"],
  ["a number for text", string, 5],
  ["text for a boolean", { type: "boolean" }, "False"],
  ["JSON text for a list", { type: "array" }, '["a"]'],
  ["a required key with a default", { ...string, default: "a" }, undefined],
  ["a default beside a reference", { $ref: "#/properties/v", default: 1 }, undefined],
  ["nullable", { ...string, nullable: true }, null],
  ["a value that fits two of oneOf", { oneOf: [string, string] }, "a"],
  ["an enum on the array itself", { type: "array", enum: ["a"] }, ["a"]],
  ["a left-over required key", { properties: { a: string }, required: ["b"] }, {}],
  ["an undeclared key", { properties: {}, additionalProperties: false }, { a: 1 }],
  [
    "a key that a pattern may cover",
    { patternProperties: { "^x": {} }, additionalProperties: string },
    { x: [] },
  ],
  ["a pattern, which is never run", { ...string, pattern: "^(a+)+$" }, `${"a".repeat(99)}!`],
  ["an unknown type", { type: "float" }, []],
  ["a broken reference", { $ref: "#/nope" }, undefined],
  ["a remote reference", { $ref: "https://example.com/s.json" }, 1],
  ["a reference to itself", { $ref: "#/properties/v" }, 1],
  [
    "a key that is typed only under a condition",
    { if: { required: ["a"] }, else: { properties: { b: string } } },
    { a: 1, b: [] },
  ],
  ["text where properties are listed without a type", { properties: { a: string } }, "a"],
  ["a default inside allOf", { allOf: [string, { default: "a" }] }, undefined],
  ["too many alternatives", { anyOf: Array.from({ length: 200 }, (_, n) => variant(n, "a")) }, {}],
  ["malformed keywords", { properties: 1, required: "a", enum: {}, anyOf: 2 }, {}],
])("lets through %s", (_, schema, value) => {
  expect(check(schema, value)).toEqual([]);
});

test("follows a recursive reference", () => {
  const node = { properties: { op: { enum: ["and"] }, of: { items: { $ref: "#/$defs/N" } } } };
  const value = { of: [{ of: [{ op: "and" }, { op: "AND" }] }] };
  expect(check({ $ref: "#/$defs/N" }, value, { $defs: { N: node } })).toEqual([
    'args.v.of[0].of[1].op must be "and", not "AND". Did you mean "and"?',
  ]);
});

test("checks against the definition that is declared for an anchor", () => {
  const $defs = { order: { $anchor: "order", enum: ["asc"] } };
  expect(toolsToDts({ s: [toolOf({ $ref: "#order" }, { $defs })] })).toContain('v:"asc"');
  expect(check({ $ref: "#order" }, "up", { $defs })).toEqual(['args.v must be "asc", not "up".']);
});

test("warns of an undeclared key only where the whole schema was understood", () => {
  const findings = (inputSchema) =>
    analyzeScript("await sdk.s.t({ b: 1 })").check(catalogOf({ s: [{ name: "t", inputSchema }] }));
  const known = { type: "object", properties: { a: string } };
  expect(findings(known)).toHaveLength(1);
  expect(findings({ type: "object", properties: {} })).toHaveLength(1);
  expect(findings({ allOf: [known, { $ref: "#/nope" }] })).toEqual([]);
});

test("a part of a schema that is too deep to read does not hide the rest", () => {
  let deep = string;
  for (let level = 0; level < 5000; level++) deep = { items: deep };
  const schema = { properties: { deep, n: { type: "number" } } };
  expect(check(schema, { deep: [[1]], n: [] })).toEqual([
    "args.v.n must be a number, not an array.",
  ]);
});

test("gives up on cyclic values and on alternatives that multiply", () => {
  const branch = (key) => ({
    properties: { next: { $ref: "#/properties/v" }, [key]: string },
    required: [key],
  });
  const cycle = { next: {} };
  cycle.next = cycle;
  expect(check({ anyOf: [branch("a"), branch("b")] }, cycle)).toEqual([]);
});

test("keeps messages few, short and on one line", () => {
  const messages = check({ items: { enum: ["a\nb"] } }, Array(99).fill("x\n".repeat(9999)));
  expect(messages).toHaveLength(5);
  expect(messages[0]).toMatch(/^.{1,200}$/);
});

test("takes no arguments as an empty object, and any object when there is no schema", () => {
  expect(checkArguments(toolOf(string), undefined)).toEqual(["args.v is required."]);
  expect(checkArguments({ name: "t" }, { a: 1 })).toEqual([]);
});

const key = fc.constantFrom("a", "b", "c");
const leaf = fc.constantFrom(null, true, 0, 5, "5", "x", "");
const { schema, value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    leaf,
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(key, tie("value")),
  ),
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.record({ type: fc.constantFrom("string", "integer", "boolean", "null", "array", "object") }),
    fc.record({ enum: fc.uniqueArray(leaf, { minLength: 1 }) }),
    fc.record({ items: tie("schema") }),
    fc.record(
      {
        properties: fc.dictionary(key, tie("schema")),
        required: fc.uniqueArray(key),
        additionalProperties: tie("schema"),
      },
      { requiredKeys: [] },
    ),
    fc.dictionary(
      fc.constantFrom("anyOf", "oneOf", "allOf"),
      fc.array(tie("schema"), { minLength: 1, maxLength: 3 }),
    ),
  ),
}));
const plain = (json) => JSON.parse(JSON.stringify(json));

test("never refuses what Ajv accepts", () => {
  const ajv = new Ajv({ strict: false, validateSchema: false });
  fc.assert(
    fc.property(
      schema.map(plain),
      fc.array(value.map(plain), { minLength: 20 }),
      (schema, values) => {
        const isValid = ajv.compile(schema);
        for (const v of values.filter((v) => isValid(v))) expect(check(schema, v)).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test("stops a script exactly when it would refuse the same arguments at run time", () => {
  fc.assert(
    fc.property(schema, value, (schema, v) => {
      const findings = analyzeScript(`await sdk.s.t(${JSON.stringify({ v })})`).check(
        catalogOf({ s: [toolOf(schema)] }),
      );
      expect(findings.some(({ certainty }) => certainty === "certain")).toBe(
        check(schema, v).length > 0,
      );
    }),
    { seed: 2, numRuns: 1000 },
  );
});

test("accepts any value under the schema inferred from it", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (json) => {
      const { $defs, ...inferred } = inferSchema([json]);
      expect(check(inferred, json, { $defs })).toEqual([]);
    }),
    { seed: 3 },
  );
});
