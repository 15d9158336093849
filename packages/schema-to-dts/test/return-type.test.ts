import { describe, expect, test } from "vitest";
import { needsLearning, returnTypeOf, schemaToType } from "../src/index.js";
import { array, number, object, string } from "./schemas.js";

const hinted = (tsReturnType, outputSchema?) => ({
  name: "t",
  outputSchema,
  _meta: { tsReturnType },
});
const declared = (outputSchema) => ({ name: "t", outputSchema });
const row = object({ id: number });

function typeOf(tool, learned?) {
  const { source, schema } = returnTypeOf(tool, learned);
  return `${source} ${schemaToType(schema)}`;
}

test("a hint comes first, then outputSchema, then what was learned", () => {
  expect(typeOf(hinted("boolean", row), array(number))).toBe("meta boolean");
  expect(typeOf(declared(row), array(number))).toBe("outputSchema {id:number}");
  expect(typeOf({ name: "t" }, array(number))).toBe("learned number[]");
  expect(typeOf({ name: "t" })).toBe("unknown unknown");
});

describe("_meta.tsReturnType", () => {
  test.each([
    ["Promise<Array<{ id: number; tags?: readonly string[] }>>", "{id:number,tags?:string[]}[]"],
    [`| 'it\\'s' | "b\\n" | -1.5 | true | null`, `"it's"|"b\\n"|-1.5|true|null`],
    [
      "{ a: string | undefined\n 'b-c': 1, readonly: 2; readonly d: 3 }",
      '{a?:string,"b-c":1,readonly:2,d:3}',
    ],
    ["[x: number, y?: string, ...rest: boolean[]]", "[number,string?,...boolean[]]"],
    ["Record<string, (1 | 2)[]>", "Record<string,(1|2)[]>"],
    ["Partial<Record<'a' | 'b', number>>", "{a?:number,b?:number}"],
    ["{ [id: string]: number } // counts", "Record<string,number>"],
    ["{ a: 1 } & Readonly<{ b: 2 }>", "{a:1,b:2}"],
    ["{ __proto__: string }", "{__proto__:string}"],
  ])("reads %s", (source, type) => {
    expect(typeOf(hinted(source))).toBe(`meta ${type}`);
    expect(needsLearning(hinted(source))).toBe(false);
  });

  test("doc comments become descriptions", () => {
    const { schema } = returnTypeOf(hinted("{ /** In cents. */ total: number }"));
    expect(schema).toEqual(object({ total: { ...number, description: "In cents." } }));
  });

  test.each(
    [
      "",
      "Customer[]",
      "Date",
      "string; declare const x: 1",
      "string }",
      "string number",
      "() => void",
      'import("fs")',
      "typeof process",
      "`a`",
      "{ a: Promise<1> }",
      "{ a: 1 b: 2 }",
      "{ a: 1, a: 2 }",
      "string /* open",
      "{ a: 1 }['a']",
      "constructor",
      5,
      "(".repeat(30_000),
      `string${"[]".repeat(30_000)}`,
      "1|".repeat(40_000) + 1,
      `${"Record<1|2|3|4,".repeat(30)}1${">".repeat(30)}`,
    ].map((source, i) => [i, source]),
  )("ignores bad hint %i", (_, source) => {
    expect(typeOf(hinted(source, row))).toBe("outputSchema {id:number}");
  });

  test("one that says nothing gives way", () => {
    expect(needsLearning(hinted("any[]"))).toBe(true);
    expect(typeOf(hinted("any[]"))).toBe("meta unknown[]");
    expect(typeOf(hinted("any[]"), array(row))).toBe("learned {id:number}[]");
  });
});

describe("an outputSchema", () => {
  const open = { type: "object", additionalProperties: true };

  test.each([
    undefined,
    {},
    open,
    array(open),
    object({ result: {} }),
    object({ result: string }),
    object({ content: string }),
    object({ result: { anyOf: [array(open), string] } }),
    object({ total: number, items: array({}) }),
  ])("%j leaves something to learn", (schema) => {
    expect(needsLearning(declared(schema))).toBe(true);
  });

  test.each([
    row,
    object({ id: string }),
    object({ result: array(string) }),
    object({ ok: number, content: string }),
  ])("%j does not", (schema) => {
    expect(needsLearning(declared(schema))).toBe(false);
  });

  test("that wraps JSON text still gives a string", () => {
    const learned = object({
      content: { ...string, contentMediaType: "application/json", contentSchema: row },
    });
    expect(typeOf(declared(object({ content: string })), learned)).toBe(
      "learned {content:string /* JSON of {id:number} */}",
    );
  });

  test("stays the source when learning adds nothing", () => {
    const schema = object({ content: string });
    expect(returnTypeOf(declared(schema), object({ content: string }))).toEqual({
      source: "outputSchema",
      schema,
    });
  });

  test("keeps fields and alternatives that no call has shown", () => {
    const schema = object({ data: { anyOf: [array(open), { type: "null" }] }, error: string }, [
      "data",
    ]);
    expect(typeOf(declared(schema), object({ data: array(row) }))).toBe(
      "learned {data:{id:number}[]|null,error?:string}",
    );
  });

  test("and a learned schema each keep their own definitions", () => {
    const ref = { $ref: "#/$defs/N" };
    const schema = { ...object({ page: ref, result: open }), $defs: { N: number } };
    const learned = {
      ...object({ page: number, result: ref }),
      $defs: { N: object({ kids: array(ref) }) },
    };
    expect(typeOf(declared(schema), learned)).toBe("learned {page:number,result:{kids:…[]}}");
  });

  test("gives way when results do not follow it", () => {
    expect(typeOf(declared(object({ result: {} })), array(row))).toBe("learned {id:number}[]");
    expect(typeOf(declared(object({ result: {} })), row)).toBe("learned {id:number}");
  });
});
