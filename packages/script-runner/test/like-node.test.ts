import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { backEnds, open } from "./back-ends.js";

const text = fc.string({
  unit: fc.oneof(
    fc.constantFrom("\0", "\ud800", "\udfff", '"', "\\", "\u2028", "`", "😀", "é"),
    fc.string({ unit: "binary", maxLength: 1 }),
  ),
});
const key = fc.oneof(
  text,
  fc.constantFrom("__proto__", "constructor", "toJSON", "length", "0", "7", "then"),
);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      text,
      fc.boolean(),
      fc.constant(null),
      fc.integer(),
      fc.double({ noNaN: true, noDefaultInfinity: true }),
    ),
    fc.array(tie("json"), { maxLength: 5 }),
    fc.array(fc.tuple(key, tie("json")), { maxLength: 5 }).map(Object.fromEntries),
  ),
}));

/** Expressions over `x`, the generated value. */
const expression = fc.constantFrom(
  "x",
  "JSON.stringify(x, null, 1)",
  "[x].flat(9).length",
  "Object.entries(x ?? {})",
  "[x].flat(9).filter((v) => typeof v === 'number').map((v) => [`${v}`, (v % 1e6).toFixed(2), Math.round(v)])",
  "[x].flat(9).filter((v) => typeof v === 'string').sort().map((v) => [v.length, [...v].length, v.split('').reverse().join()])",
  "({ ...Object(x), more: [undefined, typeof x] })",
);

/** Each form holds the expression, and is paired with the plain function body that means the same. */
const FORMS = [
  (e) => `return ${e}`,
  (e) => `(${e})`,
  (e) => `async (sdk) => { await 0; return ${e} };`,
  (e) => `(async () => (${e}))()`,
  (e) => `export default async function () { return ${e} }`,
  (e) => `const help = () => (${e});\nasync function main() { return help() }`,
  (e) => `if (x === undefined) { 0 } else { (${e}) }`,
  (e) => `try { throw 1 } catch { (${e}) } finally { 0 }`,
  (e) => `for (const once of [1]) { (${e}) }\nconst unused = 1;`,
];
const SOURCES = [
  () => "input.x",
  () => "(await sdk.a.echo({ x: input.x })).x",
  (x) => `JSON.parse(${JSON.stringify(JSON.stringify(x))})`,
];

describe.each(backEnds)("on %s", (name, createSandbox) => {
  const runner = open(createSandbox, { tools: { a: { echo: (args) => args } } });
  afterAll(() => runner.close());

  test("generated JSON and script forms give what Node gives", async () => {
    const property = fc.asyncProperty(
      json,
      expression,
      fc.constantFrom(...FORMS),
      fc.constantFrom(...SOURCES),
      fc.constantFrom("javascript", "typescript", "auto"),
      async (x, e, form, source, language) => {
        const result = await runner.run({
          code: `const x = ${source(x)};\n${form(e)}`,
          input: { x },
          defaultLanguage: language,
        });
        const expected = runInNewContext(`const x = JSON.parse(text); JSON.stringify(${e})`, {
          text: JSON.stringify(x),
        });
        expect(result.error).toBeUndefined();
        expect(JSON.stringify(result.value)).toBe(expected);
      },
    );
    await fc.assert(property, { seed: 20270101, numRuns: name === "Deno" ? 60 : 300 });
  });
});
