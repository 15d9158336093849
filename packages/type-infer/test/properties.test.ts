import fc from "fast-check";
import { expect, it } from "vitest";
import { inferSchema, mergeShapes, shapeOf, shapeToSchema } from "../src/index.js";
import { createTypeStore } from "../src/store.js";
import { key, validatorOf } from "./helpers.js";

// Few keys and values, so that tags, maps, tuples and recursion meet each other often.
const name = fc.constantFrom("type", "kind", "id", "next", "users", "tier", "jdoe", "17", "a@b.c");
const leaf = fc.constantFrom(
  null,
  true,
  1,
  2.5,
  "",
  "pro",
  "free",
  "circle",
  "2024-05-01",
  '{"id":1}',
  "[1]",
  "[x",
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 5, depthSize: "large" },
    leaf,
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(name, tie("value"), { maxKeys: 3, noNullPrototype: true }),
    fc.record(
      { type: leaf, next: tie("value"), id: tie("value") },
      { requiredKeys: ["type"], noNullPrototype: true },
    ),
  ),
}));
const samples = fc.array(fc.oneof({ arbitrary: value, weight: 4 }, fc.jsonValue({ maxDepth: 3 })), {
  minLength: 1,
  maxLength: 5,
});
const options = { seed: 1, numRuns: 300 };
const text = JSON.stringify;

it("fits every sample", () => {
  fc.assert(
    fc.property(samples, (values) => {
      const fits = validatorOf(inferSchema(values));
      expect(values.filter((one) => !fits(one))).toEqual([]);
    }),
    options,
  );
});

it("gives the same text in any order, at once or through stored shapes", () => {
  fc.assert(
    fc.property(samples, (values) => {
      const expected = text(inferSchema(values));
      expect(text(inferSchema([...values.toReversed(), ...values]))).toBe(expected);
      const shapes = values.map((one) => JSON.parse(text(shapeOf(one))));
      expect(text(shapeToSchema(shapes.reduce((a, b) => mergeShapes(a, b))))).toBe(expected);
    }),
    options,
  );
});

it("merges commutatively, associatively and idempotently", () => {
  const shape = value.map(shapeOf);
  fc.assert(
    fc.property(shape, shape, shape, (a, b, c) => {
      expect(text(mergeShapes(a, b))).toBe(text(mergeShapes(b, a)));
      expect(text(mergeShapes(mergeShapes(a, b), c))).toBe(text(mergeShapes(a, mergeShapes(b, c))));
      expect(text(mergeShapes(a, a))).toBe(text(a));
    }),
    options,
  );
});

it("learns in a store what inferSchema does, and says exactly when the schema changed", () => {
  fc.assert(
    fc.property(samples, (values) => {
      const store = createTypeStore();
      for (const [index, one] of values.entries()) {
        const before = text(store.schema(key));
        const { schema, changed } = store.learn(key, one);
        expect(text(schema)).toBe(text(inferSchema(values.slice(0, index + 1))));
        expect(changed).toBe(text(schema) !== before);
      }
    }),
    options,
  );
});
