import * as api from "@x/sandbox-quickjs";
import { expect, test } from "vitest";

test("exports", () => {
  expect(Object.keys(api)).toEqual(["createQuickJSSandbox"]);
});
