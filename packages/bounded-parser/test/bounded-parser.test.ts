import { parse } from "acorn";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as api from "../src/index.js";

const options = { ecmaVersion: 2025 };
const read = (text) => new api.BoundedParser(options, text, 300).parse();

test("exports", () => {
  expect(Object.keys(api).sort()).toEqual(["BoundedParser", "TooDeep"]);
});

test.each(["(", "[", "{", "!", "a=", "a=>", "`${", "new ", "1**", "if(a)", "<!--\n"])(
  "nesting by %j is bounded",
  (opener) => {
    expect(() => read(opener.repeat(100_000))).toThrow(api.TooDeep);
  },
);

test("a regular expression ends where acorn says it does", () => {
  const body = fc.string({
    unit: fc.constantFrom("a", "/", "\\/", "\\\\", "[", "]", "\\]", "\n", "\u2028", ";"),
    minLength: 1,
    maxLength: 8,
  });
  const outline = (program) =>
    JSON.stringify(program, (key, value) => (key === "value" ? undefined : value));
  const property = fc.property(body, (pattern) => {
    const text = `x = /${pattern}/g`;
    let expected;
    try {
      expected = outline(parse(text, options));
    } catch {
      fc.pre(false);
    }
    expect(outline(read(text))).toBe(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(() => read("x = /a\n/")).toThrow("Unterminated regular expression");
});

test("a pattern is neither validated nor compiled", () => {
  expect(read("/(/").body[0].expression).toMatchObject({ value: null, regex: { pattern: "(" } });
});

test("a name declared twice is found among thousands", () => {
  const names = Array.from({ length: 5000 }, (_, i) => `let v${i};`).join("");
  expect(read(names).body).toHaveLength(5000);
  expect(() => read(`${names} let v4000`)).toThrow("already been declared");
});
