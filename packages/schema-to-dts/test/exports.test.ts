import { expect, test } from "vitest";
import * as api from "../src/index.js";
import * as shapes from "../src/shapes.js";

test("the package exports these names", () => {
  expect(Object.keys(api).sort()).toEqual([
    "needsLearning",
    "returnTypeOf",
    "schemaToDts",
    "schemaToType",
    "toolsToDts",
  ]);
  expect(Object.keys(shapes).sort()).toEqual(["FAMILIES", "ShapeReader", "isObject"]);
});
