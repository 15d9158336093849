import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { schemaToDts, toolsToDts } from "../src/index.js";
import { assignment, errorsOf, errorsOfEach, statements } from "./compiler.js";

function readAll(...path) {
  const folder = join(process.env.MCP_SCRIPT_CORPUS, ...path);
  return readdirSync(folder).map((file) => [
    file,
    JSON.parse(readFileSync(join(folder, file), "utf8")),
  ]);
}

test.each(["none", "brief", "full"])("real tool lists compile with %s docs", (docs) => {
  const servers = Object.fromEntries(readAll("tools").map(([file, { tools }]) => [file, tools]));
  expect(errorsOf(toolsToDts(servers, { docs }))).toEqual([]);
});

test.each(["draft7", "draft2020-12"])("valid instances of the %s suite are assignable", (draft) => {
  const sources = readAll("json-schema-suite", draft).flatMap(([, groups]) =>
    groups.map(({ schema, tests }) => {
      const valid = tests.filter((each) => each.valid).map((each) => assignment(each.data));
      return schemaToDts(schema, { name: "T" }) + statements(valid);
    }),
  );
  const errors = errorsOfEach(sources);
  expect(sources.flatMap((source, i) => (errors[i].length ? [[errors[i], source]] : []))).toEqual(
    [],
  );
});
