import { expect, test } from "vitest";
import { SCENARIOS, site, testFrontEnd } from "./front-ends.js";
import { resultOf } from "./site.js";

testFrontEnd("MCP", SCENARIOS);
testFrontEnd("REST", SCENARIOS);
// The command line starts a process for each scenario, so it runs the whole table in the slow tier.
const SAMPLE = /^(TypeScript|logs|a failed call|an unknown language|.* is missing|both sources)$/;
testFrontEnd(
  "CLI",
  SCENARIOS.filter(([title]) => SAMPLE.test(title)),
);

test("stored scripts are listed alike by REST and the command line, and found by search", async () => {
  const { data } = await (await (await site.http()).send("/api/v1/code/scripts")).json();
  expect(data.scripts.map(({ name, status, reason }) => [name, status, reason])).toEqual([
    ["double", "ok", undefined],
    ["empty", "invalid", "empty"],
    ["link", "invalid", "non-regular"],
    ["twin", "ambiguous", undefined],
  ]);
  expect((await site.cli(["code", "scripts", "list", "-o", "json"])).json()).toEqual(data);
  expect((await site.cli(["code", "scripts", "list", "-o", "yaml"])).stdout).toContain(
    "- name: double",
  );
  expect((await site.cli(["code", "scripts", "list"])).stdout).toMatch(
    /^empty +invalid \(empty\)/m,
  );

  const { call, script } = await site.host();
  expect((await call("mcp_search_tools", { query: "double a number" })).content[0].text).toContain(
    "- double: Doubles a number.",
  );
  expect((await script(undefined, { script: "double", input: { n: 2 } })).value).toBe(4);
});

test("mcpproxy's answer omits null, and has a stack for a runtime error", async () => {
  const { call } = await site.host({ args: ["--mcpproxy"] });
  expect(resultOf(await call("code_execution", { code: "null" }))).toEqual({ ok: true });
  expect(
    resultOf(await call("code_execution", { code: "throw new Error('no')" })).error.stack,
  ).toMatch(/^Error: no\n {4}at script:1:\d+$/);
});
