import { expect, test } from "vitest";
import { schemaToType } from "../src/index.js";
import { array, number, object, string } from "./schemas.js";

const order = object({
  id: number,
  buyer: object({ name: string, address: object({ street: string, city: string }) }),
  note: { ...string, description: "Two\nlines" },
});

test.each([
  [100, "{id:number,buyer:{name:string,address:{street:string,city:string}},note:string}"],
  [60, "{id:number,buyer:{name:string,address:{…}},note:string}"],
  [40, "{id:number,buyer:{…},note:string}"],
  [15, "{id:number,…}"],
  [3, "{…}"],
  [1, "…"],
])("within %i characters it is %s", (maxLength, text) => {
  expect(schemaToType(order, { maxLength })).toBe(text);
});

test("a shortened union keeps the tag of each variant", () => {
  const variants = Array.from({ length: 30 }, (_, i) =>
    object({ kind: { const: `k${i}` }, order }),
  );
  const text = schemaToType(object({ ops: array({ oneOf: variants }) }), { maxLength: 500 });
  expect(text).toBe(`{ops:(${variants.map((_, i) => `{kind:"k${i}",…}`).join("|")})[]}`);
});

test("a long enum is cut with a mark", () => {
  expect(schemaToType({ enum: [..."abcdefgh"] }, { maxLength: 10 })).toBe('"a"|"b"|…');
});

test("definitions that double at each level end, even without a length", () => {
  const link = (i) => ({ $ref: `#/$defs/d${i + 1}` });
  const $defs = Object.fromEntries(
    Array.from({ length: 45 }, (_, i) => [`d${i}`, object({ a: link(i), b: link(i) })]),
  );
  expect(schemaToType({ $ref: "#/$defs/d0", $defs }, { maxLength: Infinity })).toContain("{…}");
});

test("a length that nothing fits is refused", () => {
  expect(() => schemaToType({}, { maxLength: 0 })).toThrow("maxLength must be at least 1");
});
