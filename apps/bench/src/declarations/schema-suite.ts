import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { JsonSchema } from "@x/schema-to-dts";
import { compile } from "./compile.js";

interface Group {
  schema: JsonSchema;
  tests: { data: unknown; valid: boolean }[];
}

/** Assigns each instance of one draft's test suite, as a literal, to the type `T` that `declare` prints. */
export function assignInstances(folder: string, declare: (schema: JsonSchema) => string) {
  const groups = readdirSync(folder)
    .flatMap((file): Group[] => JSON.parse(readFileSync(join(folder, file), "utf8")))
    // These need the suite's remote documents, which the corpus leaves out.
    .filter(({ schema }) => !JSON.stringify(schema).includes("localhost:1234"));
  const sources = groups.map(({ schema, tests }) => {
    const lines = tests.map(({ data }, i) => `const value${i}: T = ${JSON.stringify(data)};`);
    return `${lines.join("\n")}\n${declare(schema)}`;
  });
  const counts = { broken: 0, valid: 0, assignable: 0, invalid: 0, refused: 0 };
  compile(sources).files.forEach(({ file, errors }, index) => {
    const { tests } = groups[index] as Group;
    const failing = new Set(
      errors.map(({ start = 0 }) => file.text.slice(0, start).split("\n").length - 1),
    );
    if ([...failing].some((line) => line >= tests.length)) counts.broken++;
    tests.forEach(({ valid }, line) => {
      counts[valid ? "valid" : "invalid"]++;
      if (valid !== failing.has(line)) counts[valid ? "assignable" : "refused"]++;
    });
  });
  return counts;
}
