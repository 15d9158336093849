import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { inferSchema, mergeShapes, shapeOf, shapeToSchema } from "../src/index.js";
import { validatorOf } from "./helpers.js";

const folder = join(process.env.MCP_SCRIPT_CORPUS, "responses");

it.each(readdirSync(folder))("fits all of %s, in any order and through stored shapes", (file) => {
  const { samples } = JSON.parse(readFileSync(join(folder, file), "utf8"));
  const schema = inferSchema(samples);
  expect(inferSchema(samples.toReversed())).toEqual(schema);
  const stored = samples.map(shapeOf).reduce((a, b) => mergeShapes(a, b));
  for (const fits of [schema, shapeToSchema(stored)].map(validatorOf)) {
    expect(samples.filter((sample) => !fits(sample))).toEqual([]);
  }
});
