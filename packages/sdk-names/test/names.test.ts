import fc from "fast-check";
import { expect, test } from "vitest";
import * as api from "../src/index.js";

const { aliasesFor, isIdentifierName, nearestName } = api;

test("exports", () => {
  expect(Object.keys(api).sort()).toEqual([
    "aliasesFor",
    "isIdentifierName",
    "nameTable",
    "nearestName",
    "possibleAliases",
    "shortHash",
  ]);
});

test("a name that can follow a dot keeps itself, and others are cleaned", () => {
  const names = ["get-page", "3d_view", "delete", "my.docs", "東京", "then", ""];
  const aliases = aliasesFor(names);
  expect(names.map((name) => aliases.get(name))).toEqual([
    "get_page",
    "_3d_view",
    "delete",
    "my_docs",
    "東京",
    "then_",
    "_",
  ]);
});

test("the valid name wins a collision", () => {
  const aliases = aliasesFor(["list-rows", "list_rows"]);
  expect(aliases.get("list_rows")).toBe("list_rows");
  expect(aliases.get("list-rows")).toMatch(/^list_rows_\w{4}$/);
});

test("aliases are distinct identifiers, shadow no other name and ignore order", () => {
  const name = fc.string({ unit: fc.constantFrom(..."ab_-. 1東"), maxLength: 4 });
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 30 }), (names) => {
      const aliases = aliasesFor(names);
      expect(new Set(aliases.values()).size).toBe(names.length);
      expect(aliasesFor(names.toReversed())).toEqual(aliases);
      for (const [original, alias] of aliases) {
        expect(isIdentifierName(alias)).toBe(true);
        expect(alias === original || !names.includes(alias)).toBe(true);
      }
    }),
    { seed: 1 },
  );
});

test.each([
  ["list_customers", "listCustomers"],
  ["listCustomer", "listCustomers"],
  ["amount", "amountUsd"],
  ["sendFax", undefined],
])("nearest to %s is %s", (name, expected) => {
  expect(nearestName(name, ["getCustomerById", "listCustomers", "amountUsd"])).toBe(expected);
});

test.each([
  ["agrs", 1, "args"],
  ["ALLOWED_TOOL", 1, "allowedTools"],
  ["alowedTool", 1, undefined],
  ["alowedTool", 2, "allowedTools"],
  ["allowedHosts", 2, undefined],
  ["args###", 2, undefined],
])("%s, within %i edits, is a typo of %s", (name, maxEdits, expected) => {
  expect(nearestName(name, ["allowedTools", "args"], { maxEdits })).toBe(expected);
});

test("a name table takes either spelling, and makes suggestions", () => {
  const table = api.nameTable(["get-page", "search"]);
  expect(["get_page", "get-page", "page"].map(table.originalOf)).toEqual([
    "get-page",
    "get-page",
    undefined,
  ]);
  expect(["getPage", "zzz"].map(table.suggest)).toEqual([
    "Did you mean get_page?",
    "It has: get_page, search.",
  ]);
});
