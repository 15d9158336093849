import { DEFAULT_LIMITS } from "@x/sandbox";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { encodeBinaryJson } from "../src/values/binary-json.js";

const sandbox = createQuickJSSandbox();
afterAll(() => sandbox.close());

const accepts = (parse, text) => {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
};

/** As the guest holds it, telling -0 and Infinity apart too. */
const SHOW =
  "(value) => JSON.stringify(value, (_, v) => (typeof v === 'number' ? [Object.is(v, -0) ? '-0' : String(v)] : v))";
const show = new Function(`return ${SHOW}`)();
const inGuest = async (data) =>
  (await sandbox.run({ code: SHOW, data, limits: DEFAULT_LIMITS })).value;

test("accepts exactly what JSON.parse accepts", () => {
  const token = fc.constantFrom(
    ...'{}[],: \n\t"\\-+.eE019',
    '"a"',
    '"\\u12"',
    "\u0001",
    "true",
    "null",
    "nul",
    "\ufeff",
  );
  const damaged = fc
    .tuple(fc.json({ maxDepth: 2 }), fc.nat(), fc.nat(2), token)
    .map(([text, at, cut, insert]) => {
      const index = at % (text.length + 1);
      return text.slice(0, index) + insert + text.slice(index + cut);
    });
  const texts = fc.oneof(
    damaged,
    fc.array(token, { maxLength: 6 }).map((tokens) => tokens.join("")),
  );
  const property = fc.property(
    texts,
    (text) => accepts(encodeBinaryJson, Buffer.from(text)) === accepts(JSON.parse, text),
  );
  expect(fc.check(property, { seed: 1, numRuns: 30_000 }).counterexample).toBeNull();
});

test("the guest gets the value that JSON.parse gives", async () => {
  const decimal = fc.stringMatching(/^-?(0|[1-9]\d{0,17})(\.\d{1,17})?([eE][+-]?\d{1,3})?$/);
  const string = fc.string({
    unit: fc.constantFrom("a", "é", "東", "\\", '"', "\n", "\ud800"),
    maxLength: 140,
    size: "max",
  });
  const plain = fc.integer({ min: 55, max: 70 }).map((length) => "x".repeat(length));
  const item = fc.oneof(
    decimal,
    fc.json({ stringUnit: "binary" }),
    fc.oneof(string, plain).map((text) => JSON.stringify({ [text]: text }, null, 2)),
  );
  const property = fc.asyncProperty(
    fc.array(item, { maxLength: 30, size: "max" }),
    async (items) => {
      const text = ` [${items.join(" ,\r\n")}] `;
      expect(await inGuest(text)).toBe(show(JSON.parse(text)));
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

test("a repeated key keeps its last value, however it is spelt", async () => {
  expect(await inGuest('[{"a":"x","\\u0061":"y"},{"a":"z","ab":"w"}]')).toBe(
    '[{"a":"y"},{"a":"z","ab":"w"}]',
  );
});

test("keys that differ in one place are told apart, at every length", async () => {
  for (let length = 0; length < 12; length++) {
    const keys = Array.from({ length: length + 1 }, (_, at) =>
      `${"k".repeat(at)}x${"k".repeat(length)}`.slice(0, length),
    );
    const rows = keys.flatMap((key) => [
      { first: "", [keys.at(-1)]: "" },
      { first: "", [key]: "" },
      { first: "", [`${key}k`]: "" },
    ]);
    expect(await inGuest(JSON.stringify(rows))).toBe(JSON.stringify(rows));
  }
});

test("large text keeps a raw lone surrogate", async () => {
  const text = `${"x".repeat(100_000)}\ud800é`;
  expect(await inGuest(`"${text}"`)).toBe(JSON.stringify(text));
});
