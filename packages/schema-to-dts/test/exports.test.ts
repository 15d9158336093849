import { expect, test } from "vitest";
import * as api from "../src/index.js";

test("the package exports these names", () => {
  expect(Object.keys(api).sort()).toEqual([
    "needsLearning",
    "returnTypeOf",
    "schemaToDts",
    "schemaToType",
    "toolsToDts",
  ]);
});
