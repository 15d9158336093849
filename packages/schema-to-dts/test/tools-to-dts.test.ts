import { aliasesFor, nameTable } from "@x/sdk-names";
import { describe, expect, test } from "vitest";
import { toolsToDts } from "../src/index.js";
import { errorsOf, statements } from "./compiler.js";
import { array, count, filler, nested, number, object, string, tool } from "./schemas.js";

test("a small catalog is plain signatures", () => {
  const find = tool("find", object({ id: number }), {
    description: "Finds one. Slowly.",
    outputSchema: object({ name: string }),
  });
  expect(
    toolsToDts({ crm: [find, tool("list")] }, { docs: "brief", learned: () => array(number) }),
  ).toBe(
    `declare namespace sdk {
const crm:{
// Finds one
find(args:{id:number}):Promise<{name:string}>
list(args?:{}):Promise<number[]> // observed
}
}
`,
  );
});

describe.each([
  ["short list", {}],
  ["long list", { filler }],
])("in a %s", (_, others) => {
  function expectCalls(servers, accepted, refused = []) {
    const text = toolsToDts({ ...servers, ...others });
    expect(errorsOf(text + statements(accepted, refused))).toEqual([]);
    return text;
  }
  const byId = object({ id: number });

  test("names that are not identifiers work by alias and in brackets", () => {
    expectCalls(
      {
        "my.docs": ["get-page", "3d_view", "delete"].map((name) => tool(name, byId)),
        plain: [tool("a")],
      },
      [
        "sdk.my_docs.get_page({id:1})",
        'sdk["my.docs"]["get-page"]({id:1})',
        "sdk.my_docs._3d_view({id:1})",
        'sdk.my_docs["3d_view"]({id:1})',
        "sdk.my_docs.delete({id:1})",
        "sdk.plain.a()",
      ],
      ['sdk["my.docs"]["get-page"]({id:"1"})', "sdk.my_docs.missing()"],
    );
  });

  test("words of the language can name servers and tools", () => {
    const words =
      "default default_ new class await let get set readonly async constructor type as undefined sdk F Promise globalThis toString".split(
        " ",
      );
    const servers = Object.fromEntries(
      words.map((server) => [server, words.map((name) => tool(name, byId))]),
    );
    expectCalls(
      servers,
      words.flatMap((server) => words.map((name) => `sdk.${server}.${name}({id:1}).then`)),
    );
  });

  test("names that collide after cleaning each keep their own type", () => {
    const tools = [tool("list-rows", byId), tool("list_rows", object({ table: string }))];
    const alias = aliasesFor(["list-rows", "list_rows"]).get("list-rows");
    for (const order of [tools, tools.toReversed()]) {
      expectCalls(
        { 東京: order, 大阪: [tool("a")] },
        [
          'sdk.東京.list_rows({table:"t"})',
          `sdk.東京.${alias}({id:1})`,
          'sdk.東京["list-rows"]({id:1})',
          "sdk.大阪.a()",
        ],
        ["sdk.東京.list_rows({id:1})"],
      );
    }
  });

  test("names that the language reads unasked have only their alias", () => {
    const servers = JSON.parse('{"__proto__":[{"name":"then"},{"name":"__proto__"}]}');
    expectCalls(
      servers,
      ["sdk.__proto___.then_()", "sdk.__proto___.__proto___()"],
      ["sdk.__proto___.then"],
    );
  });

  test("arguments can be left out only when nothing is required", () => {
    const either = {
      ...object({ a: string, b: string }, []),
      anyOf: [{ required: ["a"] }, { required: ["b"] }],
    };
    expectCalls(
      {
        s: [
          tool("none"),
          tool("some", object({ id: number }, [])),
          tool("all", byId),
          tool("either", either),
        ],
      },
      [
        "sdk.s.none()",
        "sdk.s.none({})",
        "sdk.s.some()",
        "sdk.s.some({id:1})",
        'sdk.s.either({b:""})',
      ],
      ["sdk.s.all()", "sdk.s.either()", "sdk.s.some({di:1})"],
    );
  });

  test("keys that apply under a condition can be passed", () => {
    const schema = JSON.parse(`{"type":"object","properties":{"mode":{"type":"string"}},
      "if":{"properties":{"mode":{"const":"x"}}},"then":{"properties":{"depth":{"type":"number"}}}}`);
    expectCalls(
      { s: [tool("a", schema)] },
      ['sdk.s.a({mode:"x",depth:1})'],
      ['sdk.s.a({depth:""})'],
    );
  });

  test("a large nested union keeps every variant", () => {
    const variants = Array.from({ length: 30 }, (_, i) =>
      object({ kind: { const: `k${i}` }, [`v${i}`]: number, note: string, target: string }),
    );
    expectCalls(
      { s: [tool("edit", object({ ops: array({ oneOf: variants }) }))] },
      variants.map((_, i) => `sdk.s.edit({ops:[{kind:"k${i}",v${i}:1,note:"",target:""}]})`),
      ['sdk.s.edit({ops:[{kind:"k1",v2:1,note:"",target:""}]})'],
    );
  });

  test("text stays text", () => {
    const texts = [
      "runs */5 minutes\nand */ more",
      "a\u2028b\rc\0d\u202e",
      "@ts-expect-error",
      "x\n@ts-ignore",
      '/ <reference path="x" />',
    ];
    const tools = texts.map((description, i) =>
      tool(`t${i}`, object({ [description]: { description, enum: ['a"b', description] } }), {
        description,
      }),
    );
    const text = expectCalls(
      { s: tools },
      texts.map((key, i) => `sdk.s.t${i}(${JSON.stringify({ [key]: 'a"b' })})`),
    );
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
  });

  test("a bad tool degrades only itself", () => {
    const tools = [
      tool("good", byId),
      tool("good", object({ ignored: string })),
      { name: "bare" },
      tool("dangling", byId, { outputSchema: object({ a: { $ref: "#/nope" }, b: number }) }),
      tool("union", { anyOf: [byId, object({ slug: string })] }),
      tool("scalar", string, { description: 5, _meta: null, outputSchema: "x" }),
      tool("deep", object({ a: { default: nested(50_000, (inner) => [inner]) } })),
      null,
      { name: 5 },
    ];
    expectCalls(
      { s: tools, broken: "no list" },
      [
        "sdk.s.good({id:1})",
        "sdk.s.bare({any:1})",
        "sdk.s.dangling({id:1}).then(r => r.b + 1)",
        'sdk.s.union({slug:""})',
        "sdk.s.scalar({a:1})",
        "sdk.s.deep({a:1})",
      ],
      ["sdk.s.good({})", "sdk.s.union({})"],
    );
  });

  test("fields and descriptions that repeat across tools are said once", () => {
    const common = { owner: { ...string, description: "Who owns the repository." }, repo: string };
    const tools = Array.from({ length: 8 }, (_, i) =>
      tool(`t${i}`, object({ ...common, [`p${i}`]: number })),
    );
    const text = expectCalls(
      { s: tools },
      ['sdk.s.t3({owner:"",repo:"",p3:1})'],
      ['sdk.s.t3({owner:"",p3:1})', 'sdk.s.t3({owner:"",repo:"",p3:1,p4:1})'],
    );
    expect(count(text, "Who owns")).toBe(1);
    expect(count(text, "repo:")).toBe(1);
  });

  test("a recursive definition is shared only with its equals", () => {
    const withLeaf = (leaf) => ({
      ...object({ filter: { $ref: "#/$defs/Filter" } }),
      $defs: { Filter: object({ leaf, and: array({ $ref: "#/$defs/Filter" }) }, []) },
    });
    const text = expectCalls(
      {
        s: [tool("a", withLeaf(string)), tool("b", withLeaf(number)), tool("c", withLeaf(string))],
      },
      ["sdk.s.b({filter:{and:[{leaf:1}]}})", 'sdk.s.c({filter:{and:[{leaf:""}]}})'],
      ['sdk.s.b({filter:{and:[{leaf:""}]}})'],
    );
    expect(count(text, "leaf?:")).toBe(2);
  });

  test("a hint that is more than one type adds nothing", () => {
    const _meta = { tsReturnType: "string>; evil(): Promise<number" };
    expect(expectCalls({ s: [tool("a", byId, { _meta })] }, [])).not.toContain("evil");
  });
});

test("a subset keeps the aliases of the whole catalog and reads no other tool", () => {
  const unread = {
    name: "list_rows",
    get inputSchema() {
      throw new Error("read");
    },
  };
  const servers = { "a-b": [tool("list-rows"), unread], a_b: [tool("x")] };
  const text = toolsToDts(servers, {
    only: (server, name) => server === "a-b" && name === "list-rows",
  });
  const server = aliasesFor(["a-b", "a_b"]).get("a-b");
  const name = aliasesFor(["list-rows", "list_rows"]).get("list-rows");
  expect(errorsOf(text + statements([`sdk.${server}.${name}()`], ["sdk.a_b"]))).toEqual([]);
});

test("declares the aliases in the given tables", () => {
  const table = nameTable(["a-b", "a_b"]).filter((name) => name === "a-b");
  const alias = table.aliases.get("a-b");
  const text = toolsToDts({ "a-b": [{ name: "a-b" }, { name: "a_b" }] }, { names: () => table });
  expect(text).toContain(`const ${alias}:{\n${alias}(`);
  expect(text).not.toContain("a_b(");
});
