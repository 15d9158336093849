import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectedAnswer } from "../src/index.js";

test("the demo finds the answer in one turn, within 965 tokens and 1.3% of plain MCP", () => {
  const output = execFileSync(process.execPath, [join(import.meta.dirname, "../dist/demo.js")], {
    encoding: "utf8",
  });
  expect(output).toContain(JSON.stringify(expectedAnswer));
  expect(output).toContain("declare namespace sdk");
  const row = (label) =>
    new RegExp(`^${label} +(.*)`, "m")
      .exec(output)[1]
      .split(/ +/)
      .map((cell) => Number(cell.replaceAll(",", "")));
  const [[turns, , tokens], [, , plainTokens]] = [row("mcp-script"), row("plain MCP")];
  expect(turns).toBe(1);
  expect(tokens).toBeLessThan(965);
  expect(tokens / plainTokens).toBeLessThan(0.013);
});
