import { DEFAULT_LIMITS } from "@x/sandbox";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { afterAll, expect, test } from "vitest";
import { GUEST_FORMATS, sourceOf } from "../dist/guest.js";

const HEADS = {
  json: "Got:\n",
  csv: "a,b\n",
  table: "<table><tr><td>",
  yaml: "a: 1\nb: ",
  xml: "<r>",
  toon: "a[1]: ",
};
const UNITS = [
  "[",
  "{",
  '"',
  "`",
  "```\n",
  "<",
  "<a>",
  '<a "',
  " ",
  "|",
  "\\",
  '"a"a',
  "[1]",
  "a[1]{",
];
const sandbox = createQuickJSSandbox();
afterAll(() => sandbox.close());

// Work that grew with the square of these 256 KB would run into the limit.
test.each(GUEST_FORMATS.parse)("parse.%s gets through hostile text", async (name) => {
  const code = `(text) => { try { ${await sourceOf(name)}.parse(text) } catch (error) { return error.name } }`;
  for (const text of UNITS.flatMap((unit) =>
    ["", HEADS[name]].map((head) => `${head}${unit.repeat(2 ** 18 / unit.length)}z`),
  )) {
    const limits = { ...DEFAULT_LIMITS, cpuMs: 30_000, memoryBytes: 256 * 2 ** 20 };
    const { error, value } = await sandbox.run({ code, data: JSON.stringify(text), limits });
    expect(error ?? value ?? "ParseError", text.slice(0, 30)).toBe("ParseError");
  }
});
