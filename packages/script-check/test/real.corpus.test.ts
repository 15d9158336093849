import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inferSchema } from "@x/type-infer";
import { expect, test } from "vitest";
import { analyzeScript, checkArguments } from "../src/index.js";
import { catalogOf, readScripts } from "./shop.js";

function readFolder(...path) {
  const folder = join(process.env.MCP_SCRIPT_CORPUS, ...path);
  return readdirSync(folder)
    .filter((file) => file.endsWith(".json"))
    .map((file) => [file.slice(0, -5), JSON.parse(readFileSync(join(folder, file), "utf8"))]);
}

const servers = Object.fromEntries(readFolder("tools").map(([name, { tools }]) => [name, tools]));
const catalog = catalogOf(servers);
const check = (code, against = catalog) => analyzeScript(code).check(against);

test.each(readScripts("real-tools"))("no finding for: $title", ({ source }) => {
  expect(check(source)).toEqual([]);
  const misspelt = source.replace(/(?<=sdk\.)|(?=kubernetes:|playwright:)/, "x");
  expect(check(misspelt)).not.toEqual([]);
});

test("every tool refuses a call without its required arguments, and names them", () => {
  let count = 0;
  for (const [server, tools] of Object.entries(servers)) {
    for (const { name, inputSchema } of tools) {
      const { required = [], properties = {} } = inputSchema;
      const key = required.find((key) => properties[key] && properties[key].default === undefined);
      const findings = check(`await sdk[${JSON.stringify(server)}][${JSON.stringify(name)}]({})`);
      if (key === undefined) expect(findings, name).toEqual([]);
      else expect(findings[0]?.message, name).toContain(key);
      count += findings.length;
    }
  }
  expect(count).toBeGreaterThan(1000);
});

test("calls that real servers accepted pass", () => {
  for (const [server, { calls }] of readFolder("results")) {
    for (const call of calls.filter(({ result }) => !result.isError)) {
      const tool = servers[server].find(({ name }) => name === call.name);
      expect(checkArguments(tool, call.arguments), call.name).toEqual([]);
    }
  }
});

test.each(["draft7", "draft2020-12"])("no valid instance of the %s suite is refused", (draft) => {
  for (const [file, groups] of readFolder("json-schema-suite", draft)) {
    for (const { schema, tests, description } of groups) {
      const moved = JSON.parse(
        JSON.stringify(schema).replaceAll('"$ref":"#', '"$ref":"#/properties/v'),
      );
      const tool = { name: "t", inputSchema: { properties: { v: moved }, required: ["v"] } };
      for (const { data } of tests.filter(({ valid }) => valid)) {
        expect(checkArguments(tool, { v: data }), `${file}: ${description}`).toEqual([]);
      }
    }
  }
});

function* pathsOf(value, path) {
  yield path;
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of Object.entries(value)) {
    yield* pathsOf(child, `${path}[${Array.isArray(value) ? 0 : JSON.stringify(key)}]`);
  }
}

test.each(readFolder("responses"))(
  "fields that were seen are never reported: %s",
  (_, { samples }) => {
    const schema = inferSchema(samples);
    const learned = catalogOf({ s: [{ name: "t" }] }, () => schema);
    const paths = [...new Set(samples.flatMap((sample) => [...pathsOf(sample, "r")]))];
    for (let start = 0; start < paths.length; start += 100) {
      const code = `const r = await sdk.s.t(); ${paths.slice(start, start + 100).join(";")}; r.zzz`;
      expect(check(code, learned).map(({ message }) => message)).toEqual([
        expect.stringContaining("zzz"),
      ]);
    }
  },
);
