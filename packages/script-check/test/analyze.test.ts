import { nameTable } from "@x/sdk-names";
import { expect, test } from "vitest";
import * as api from "../src/index.js";
import { catalogOf, shop } from "./shop.js";

const { analyzeScript } = api;
const WRONG = "await sdk.crm.nope();";

test("exports", () => {
  expect(Object.keys(api).sort()).toEqual([
    "analyzeScript",
    "checkArguments",
    "fitsSchema",
    "mapArguments",
  ]);
});

test("a finding has a position and the original names", () => {
  const code =
    'const a = 1;\r\nawait sdk.my_docs.get_page({ id: [], "é": a });\nawait sdk.nope.x();';
  expect(analyzeScript(code).check(shop)).toEqual([
    {
      certainty: "certain",
      message: expect.stringContaining("args.id"),
      fault: "arguments",
      line: 2,
      column: 30,
      server: "my.docs",
      tool: "get-page",
    },
    {
      certainty: "certain",
      message: expect.stringContaining('"nope"'),
      fault: "unknown server",
      name: "nope",
      line: 3,
      column: 11,
    },
    {
      certainty: "likely",
      message: expect.stringContaining("args.é"),
      line: 2,
      column: 38,
      server: "my.docs",
      tool: "get-page",
    },
  ]);
});

test("uses the catalog's aliases, which a hidden tool can change", () => {
  const visible = nameTable(["get-page", "get_page"]).filter((name) => name === "get-page");
  const alias = visible.aliases.get("get-page");
  const catalog = {
    ...catalogOf({ s: [{ name: "get-page" }] }),
    names: (server) => (server === undefined ? undefined : visible),
  };
  expect(analyzeScript(`await sdk.s.${alias}()`).check(catalog)).toEqual([]);
  expect(analyzeScript("await sdk.s.get_page()").check(catalog)).toMatchObject([
    { fault: "unknown tool", name: "get_page", message: expect.stringContaining(alias) },
  ]);
});

test("a second check uses what was learned meanwhile", () => {
  let learned;
  const catalog = catalogOf({ s: [{ name: "t" }] }, () => learned);
  const analysis = analyzeScript("return (await sdk.s.t()).amount");
  expect(analysis.check(catalog)).toEqual([]);
  learned = { type: "object", properties: { amountUsd: { type: "number" } } };
  expect(analysis.check(catalog)).toMatchObject([{ certainty: "likely" }]);
  learned = { type: "object", properties: { amount: { type: "number" } } };
  expect(analysis.check(catalog)).toEqual([]);
});

test("reads a type from tsReturnType", () => {
  const tool = { name: "t", _meta: { tsReturnType: '{ state: "on" | "off" }[]' } };
  const analysis = analyzeScript('(await sdk.s.t()).some((x) => x.state === "On")');
  expect(analysis.check(catalogOf({ s: [tool] }))[0].message).toContain('is never "On"');
});

test("says nothing of a server whose tools are not known, and follows a changed list", () => {
  const tools = { crm: undefined };
  const catalog = catalogOf(tools);
  const analysis = analyzeScript(WRONG);
  expect(analysis.check(catalog)).toEqual([]);
  tools.crm = [];
  expect(analysis.check(catalog)).toHaveLength(1);
  tools.crm = [{ name: "nope" }];
  expect(analysis.check(catalog)).toEqual([]);
});

test("a tool may appear after a call that enables tools", () => {
  const catalog = catalogOf({ s: [{ name: "enable_toolset" }] });
  const code = "await sdk.s.enable_toolset({}); await sdk.s.list_issues();";
  expect(analyzeScript(code).check(catalog)).toMatchObject([{ certainty: "likely" }]);
});

test("names of built-in members are ordinary names", () => {
  const catalog = catalogOf({ constructor: [{ name: "__proto__" }, { name: "toString" }, null] });
  const check = (code) => analyzeScript(code).check(catalog);
  expect(check("await sdk.constructor.toString(); await sdk.constructor.__proto___()")).toEqual([]);
  expect(check("await sdk.constructor.valueOf()")).toMatchObject([{ certainty: "certain" }]);
});

test("asks only about the tools that the script uses", () => {
  const asked = new Set();
  const tools = (server) => asked.add(server) && shop.tools(server);
  analyzeScript("return sdk.billing.motd()").check({ ...shop, tools });
  expect([...asked]).toEqual(["billing"]);
});

test("reports at most six findings", () => {
  const code = Array.from({ length: 50 }, (_, n) => `await sdk.crm.x${n}();`).join("");
  expect(analyzeScript(code).check(shop)).toHaveLength(6);
});

test("regular expressions are skipped over, not compiled", () => {
  const code = `/[/]\\/"/.test(1 / 2 / 3); /${"\\p{RGI_Emoji}".repeat(4000)}/iv; ${WRONG}`;
  expect(analyzeScript(code).check(shop)).toHaveLength(1);
});

test("helpers that multiply their calls are still checked", () => {
  const helpers = Array.from(
    { length: 30 },
    (_, n) => `const f${n + 1} = () => f${n}() + f${n}();`,
  );
  const code = `const f0 = () => 1; ${helpers.join("")} f30(); ${WRONG}`;
  expect(analyzeScript(code).check(shop)).toHaveLength(1);
});

test.each([
  ["a syntax error", "let = = 1"],
  ["too much text", " ".repeat(70_000)],
  ["deep brackets", `${"(".repeat(20_000)}1${")".repeat(20_000)}`],
  ["a long chain", `a${".b".repeat(20_000)}`],
  ["too much work", `const f = () => [${"0,".repeat(20_000)}]; ${"f();".repeat(20)}`],
  ["with", "with (a) {}"],
])("%s gives no findings", (_, code) => {
  expect(analyzeScript(`${WRONG} ${code}`).check(shop)).toEqual([]);
});

test("a catalog that throws gives no findings", () => {
  const tools = () => {
    throw new Error("down");
  };
  expect(analyzeScript(WRONG).check({ ...shop, tools })).toEqual([]);
});

test("a value of any type can be held against a schema", () => {
  const schema = { type: "array", items: { type: "object", required: ["id"] } };
  expect([[{ id: 1 }], [{}], null].map((value) => api.fitsSchema(schema, value))).toEqual([
    true,
    false,
    false,
  ]);
});
