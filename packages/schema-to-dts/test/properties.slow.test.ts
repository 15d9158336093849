import { aliasesFor } from "@x/sdk-names";
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { returnTypeOf, schemaToDts, schemaToType, toolsToDts } from "../src/index.js";
import { errorsOfEach } from "./compiler.js";

const seed = 7;
const key = fc.constantFrom("a", "b", "c");
const scalar = fc.constantFrom(null, true, false, 0, 1, "", "a");
const few = (item, minLength = 0) => fc.array(item, { minLength, maxLength: 3 });
const map = (item) => fc.dictionary(key, item, { noNullPrototype: true });
const maybe = (item, freq = 4) =>
  fc.oneof({ arbitrary: item, weight: 1 }, { arbitrary: fc.constant(undefined), weight: freq - 1 });
const valueOfDepth = (depth) =>
  depth === 0
    ? scalar
    : fc.oneof(scalar, few(valueOfDepth(depth - 1)), map(valueOfDepth(depth - 1)));
const typeName = fc.constantFrom(
  "object",
  "object",
  "array",
  "string",
  "integer",
  "boolean",
  "null",
);
const prose = fc.oneof(
  fc.string({ unit: "binary" }),
  few(fc.constantFrom("*/", "/*", "\n", "//", "@ts-expect-error", '"', "\\", "\u2028")).map(
    (parts) => parts.join(""),
  ),
);

function schemaOfDepth(depth) {
  const leaf = fc.oneof(
    fc.boolean(),
    fc.record({ type: typeName }),
    fc.record({ enum: few(valueOfDepth(1), 1) }),
  );
  if (depth === 0) return leaf;
  const inner = schemaOfDepth(depth - 1);
  // A reference only below a key or an index, since a validator never returns from any other cycle.
  const below = fc.oneof(
    { arbitrary: inner, weight: 5 },
    fc.constantFrom({ $ref: "#" }, { $ref: "#/$defs/D" }),
  );
  const node = fc.record({
    type: maybe(fc.oneof(typeName, fc.uniqueArray(typeName, { minLength: 1, maxLength: 3 })), 2),
    description: maybe(prose),
    properties: maybe(map(below), 2),
    required: maybe(fc.uniqueArray(key), 3),
    additionalProperties: maybe(below),
    patternProperties: maybe(fc.record({ "^a": below }), 12),
    items: maybe(below),
    prefixItems: maybe(few(below, 1), 6),
    minItems: maybe(fc.nat(2), 6),
    anyOf: maybe(few(inner, 1)),
    oneOf: maybe(few(inner, 1), 8),
    allOf: maybe(few(inner, 1), 8),
  });
  return fc.oneof(leaf, { arbitrary: node, weight: 3 });
}

const document = fc
  .tuple(schemaOfDepth(2), schemaOfDepth(2))
  .map(([root, D]) => JSON.parse(JSON.stringify({ ...root, $defs: { D } })));

function expectToCompile(sources) {
  const errors = errorsOfEach(sources);
  expect(
    sources.flatMap((source, i) => (errors[i].length ? [[errors[i][0], source]] : [])).slice(0, 3),
  ).toEqual([]);
}

test("every value that a validator accepts is assignable", () => {
  const values = [
    ...new Set(
      fc.sample(valueOfDepth(2), { seed, numRuns: 150 }).map((value) => JSON.stringify(value)),
    ),
  ];
  const ajv = new Ajv2020({ strict: false, validateSchema: false, code: { optimize: false } });
  let checked = 0;
  const sources = fc.sample(document, { seed, numRuns: 300 }).map((schema) => {
    const validate = ajv.compile(schema);
    const valid = values.filter((value) => validate(JSON.parse(value)));
    checked += valid.length;
    // JSON text is also the type of just that value.
    return `${schemaToDts(schema, { name: "T" })}type Fit<V extends T>=V;type All=[${valid.map((value) => `Fit<${value}>`)}]`;
  });
  expect(checked).toBeGreaterThan(3000);
  expectToCompile(sources);
});

test("any catalog compiles, and each tool is there under its alias", () => {
  const name = fc.oneof(prose, fc.constantFrom("a-b", "a_b", "a.b", "new", "default", "then"));
  const schema = fc.oneof(document, fc.jsonValue({ maxDepth: 2 }));
  const tool = fc.record({ name, description: prose, inputSchema: schema, outputSchema: schema });
  const server = fc.oneof(fc.string(), fc.constantFrom("a-b", "a_b", "new", "then", "東京", "é"));
  const catalog = fc.dictionary(server, fc.array(tool, { minLength: 1, maxLength: 12 }), {
    maxKeys: 5,
  });
  const sources = fc.sample(catalog, { seed, numRuns: 40 }).map((servers, i) => {
    const members = [...aliasesFor(Object.keys(servers))].flatMap(([server, alias]) =>
      [...aliasesFor(servers[server].map((each) => each.name)).values()].map(
        (method) => `sdk[${JSON.stringify(alias)}][${JSON.stringify(method)}].call;`,
      ),
    );
    return toolsToDts(servers, { docs: ["none", "brief", "full"][i % 3] }) + members.join("\n");
  });
  expectToCompile(sources);
});

test("schemaToType gives one line within its length", () => {
  fc.assert(
    fc.property(document, fc.integer({ min: 1, max: 200 }), (schema, maxLength) => {
      const text = schemaToType(schema, { maxLength });
      expect(text.length).toBeLessThanOrEqual(maxLength);
      expect(text).not.toContain("\n");
      if (!text.includes("…")) expect(text).toBe(schemaToType(schema, { maxLength: 1e6 }));
    }),
    { seed },
  );
});

test("the type of a value survives printing and parsing", () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 3, stringUnit: "binary" }), (value) => {
      const print = (schema) => schemaToType(schema, { maxLength: 1e6 });
      const tsReturnType = print({ const: value });
      expect(print(returnTypeOf({ name: "t", _meta: { tsReturnType } }).schema)).toBe(tsReturnType);
    }),
    { seed },
  );
});
