import { describe, expect, test } from "vitest";
import { schemaToDts } from "../src/index.js";
import { assignment, errorsOf, statements } from "./compiler.js";
import { array, count, nested, number, object, string } from "./schemas.js";

const dts = (schema, docs?) => schemaToDts(schema, { name: "T", docs });

function expectValues(schema, accepted, refused = []) {
  const source = dts(schema) + statements(accepted.map(assignment), refused.map(assignment));
  expect(errorsOf(source)).toEqual([]);
}

test.each([
  [true, "unknown"],
  [false, "never"],
  [{ type: ["integer", "null"] }, "number|null"],
  [{ anyOf: [{ type: "null" }, string] }, "string|null"],
  [{ type: "string", nullable: true }, "string|null"],
  [{ anyOf: [{ not: {} }, string] }, "string"],
  [{ enum: ["a", 1, true, false, null] }, '"a"|1|boolean|null'],
  [{ const: { a: [1] } }, "{a:[1]}"],
  [array({ type: ["string", "number"] }), "(string|number)[]"],
  [{ type: "array", prefixItems: [string, number], minItems: 1, items: false }, "[string,number?]"],
  [
    { type: "array", items: [string], additionalItems: number, minItems: 1 },
    "[string,...number[]]",
  ],
  [{ type: "object", additionalProperties: number }, "Record<string,number>"],
  [
    object({ a: string, b: { type: ["string", "null"] }, c: string }, ["a", "b"]),
    "{a:string,b:string|null,c?:string}",
  ],
  [{ allOf: [object({ a: string }), object({ b: number })] }, "{a:string,b:number}"],
  [{ allOf: [string, number] }, "never"],
  [{ $ref: "https://example.com/other.json" }, "unknown"],
  [
    { type: 5, properties: "x", enum: 1, anyOf: {}, items: 1, required: true },
    "Record<string,unknown>|unknown[]|string|number|boolean|null",
  ],
])("%j is %s", (schema, type) => {
  expect(dts(schema)).toBe(`type T=${type}\n`);
});

test("oneOf beside properties keeps every field and states the either/or", () => {
  const schema = {
    ...object({ repo: string, id: { type: "integer" }, slug: string }, ["repo"]),
    oneOf: [{ required: ["id"] }, { required: ["slug"] }],
  };
  expect(dts(schema)).toContain("{repo:string,id?:number,slug?:string}&(");
  expectValues(
    schema,
    [
      { repo: "r", id: 1 },
      { repo: "r", slug: "s" },
    ],
    [{ repo: "r" }, { id: 1 }, { repo: "r", id: "1" }],
  );
});

test("other keys have their own type beside listed ones", () => {
  const schema = { ...object({ a: string, b: string }, ["a"]), additionalProperties: number };
  expectValues(schema, [{ a: "x", c: 1 }], [{ a: "x", c: true }, { a: 1 }]);
});

test("an optional key named like a member of Object can be left out", () => {
  expectValues(
    object({ id: number, constructor: string, toString: number }, ["id"]),
    [{ id: 1 }],
    [{ id: 1, toString: "" }],
  );
});

describe("references", () => {
  const user = object({ login: string, avatar_url: string, html_url: string, id: number });
  const ref = (name) => ({ $ref: `#/$defs/${name}` });

  test("are inlined when used once and dropped when unused", () => {
    const schema = { ...object({ a: ref("A") }), $defs: { A: object({ x: number }), B: user } };
    expect(dts(schema)).toBe("type T={a:{x:number}}\n");
  });

  test("are named when shared", () => {
    const schema = {
      ...object({ a: ref("user"), b: ref("user"), c: ref("user") }),
      $defs: { user },
    };
    expect(dts(schema)).toContain("type T={a:TUser,b:TUser,c:TUser}\ntype TUser={login:");
  });

  test("a shape that repeats without references is named too", () => {
    const text = dts(
      object({ owner: user, assignee: { anyOf: [user, { type: "null" }] }, watchers: array(user) }),
    );
    expect(count(text, "avatar_url")).toBe(1);
  });

  test("a recursive definition is a named type", () => {
    const schema = { ...ref("F"), $defs: { F: object({ and: array(ref("F")) }, []) } };
    expect(dts(schema)).toContain("and?:T[]");
    expectValues(schema, [{ and: [{ and: [] }] }], [{ and: [{ and: 1 }] }]);
  });

  test("recursion through a map, the root or another definition compiles", () => {
    const map = { anyOf: [number, { type: "object", additionalProperties: { $ref: "#" } }] };
    expectValues(map, [{ a: { b: 1 } }], [{ a: { b: "1" } }]);
    const $defs = {
      A: object({ b: array(ref("B")) }),
      B: object({ a: array(ref("A")), n: number }),
    };
    expectValues(
      { ...array(ref("A")), $defs },
      [[{ b: [{ a: [], n: 1 }] }]],
      [[{ b: [{ a: [] }] }]],
    );
  });

  test("recursion through an optional item of a tuple compiles", () => {
    const pair = { type: "array", prefixItems: [number, array({ $ref: "#" })], items: false };
    expectValues({ anyOf: [string, pair] }, [[1, ["a", [2]]]], [[1, [2]]]);
  });

  test("a definition that stands for itself is unknown", () => {
    const $defs = { A: { anyOf: [ref("B"), string] }, B: ref("A") };
    expect(dts({ ...ref("A"), $defs })).toBe("type T=unknown\n");
  });

  test("are found by $id, anchor and escaped pointer, and never on a prototype", () => {
    const $defs = {
      a: { $id: "n.json", ...number },
      b: { $anchor: "s", ...string },
      "c/d e": { const: 1 },
    };
    const properties = {
      a: { $ref: "n.json" },
      b: { $ref: "#s" },
      c: ref("c~1d%20e"),
      d: ref("__proto__"),
    };
    expect(dts({ ...object(properties), $defs })).toBe(
      "type T={a:number,b:string,c:1,d:unknown}\n",
    );
  });
});

describe("docs", () => {
  const schema = object({
    size: {
      type: "integer",
      description: "Rows a page, e.g. 5. Larger is slower.",
      minimum: 1,
      maximum: 50,
      default: 20,
    },
    user_id: { ...string, description: "The ID of the user", format: "uuid" },
  });

  test.each([
    ["none", "type T={size:number,user_id:string}\n"],
    [
      "brief",
      "type T={\nsize:number // Rows a page, e.g. 5 (1..50, default 20)\nuser_id:string // uuid\n}\n",
    ],
    [
      "full",
      "type T={\nsize:number // Rows a page, e.g. 5. Larger is slower. (1..50, default 20)\nuser_id:string // The ID of the user (uuid)\n}\n",
    ],
  ])("%s", (docs, text) => {
    expect(dts(schema, docs)).toBe(text);
  });

  test("full keeps descriptions of items, alternatives and definitions", () => {
    const said = (description, more) => ({ description, ...more });
    const text = dts({
      ...object({
        a: said("One.", array(said("Two.", string))),
        b: { anyOf: [said("Three.", string), said("Four.", number)] },
        c: said("Five.", { $ref: "#/$defs/C" }),
        d: { anyOf: [said("Seven.", string), said("Eight.", {})] },
      }),
      $defs: { C: said("Six.", number) },
    });
    for (const word of ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight"]) {
      expect(text).toContain(word);
    }
    expect(errorsOf(text)).toEqual([]);
  });

  test("JSON in a string stays a string, with its shape in a comment", () => {
    const holding = (contentSchema) => ({
      ...string,
      contentMediaType: "application/json",
      contentSchema,
    });
    expect(dts(holding(array(number)), "none")).toBe("type T=string /* JSON of number[] */\n");
    expectValues(holding(object({ a: holding({ const: "*/" }) })), ["text"], [{ a: "" }]);
  });
});

describe("limits", () => {
  test("what lies too deep is marked as omitted", () => {
    const text = dts(
      nested(50_000, (inner) => object({ a: inner })),
      "none",
    );
    expect(text).toContain("omitted: too deep or too large");
    expect(errorsOf(text)).toEqual([]);
  });

  test("a long chain of definitions does not overflow the stack", () => {
    const link = (i) => ({ $ref: `#/$defs/d${i}` });
    const names = Array.from({ length: 10_000 }, (_, i) => i);
    const $defs = Object.fromEntries(
      names.map((i) => [`d${i}`, i ? object({ a: link(i - 1) }) : string]),
    );
    expect(dts({ type: "array", prefixItems: names.map(link), $defs })).toContain(
      "omitted: too deep",
    );
  });

  test("definitions that double at each level stay small", () => {
    const link = (i) => ({ $ref: `#/$defs/d${i + 1}` });
    const $defs = Object.fromEntries(
      Array.from({ length: 45 }, (_, i) => [`d${i}`, object({ a: link(i), b: link(i) })]),
    );
    expect(dts({ $ref: "#/$defs/d0", $defs }).length).toBeLessThan(3000);
  });

  test("many choices at once stay within what the compiler can multiply out", () => {
    const choice = (i) => ({
      oneOf: [object({ [`a${i}`]: string }), object({ [`b${i}`]: string })],
    });
    const schema = { allOf: Array.from({ length: 40 }, (_, i) => choice(i)) };
    expect(errorsOf(`${dts(schema)}declare const t: T; t.toString()`)).toEqual([]);
  });

  test("a long definition is not copied without end into what extends it", () => {
    const $defs = {
      Base: { ...object({ ["k".repeat(60_000)]: string }), description: "x".repeat(60_000) },
    };
    const extend = (_, i) => ({ allOf: [{ $ref: "#/$defs/Base" }, object({ [`k${i}`]: string })] });
    const text = dts({ anyOf: Array.from({ length: 5000 }, extend), $defs });
    expect(text.length).toBeLessThan(3e6);
    expect(text).toContain("omitted: further constraints");
  });

  test("a schema object that contains itself ends", () => {
    const schema = object({ a: string, b: string });
    Object.assign(schema.properties, { a: schema, b: schema });
    expect(dts(schema)).toContain("omitted");
  });
});

test("bad options name their cause", () => {
  expect(() => schemaToDts({}, { name: "a b" })).toThrow('"a b" cannot be the name of a type');
  expect(() => schemaToDts({}, { name: "string" })).toThrow("cannot be the name of a type");
  expect(() => dts({}, "short")).toThrow('docs must be "none", "brief" or "full", not "short"');
});
