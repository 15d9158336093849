import { DEFAULT_LIMITS } from "@x/sandbox";
import { createDenoSandbox } from "@x/sandbox-deno";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { afterAll, describe, expect, test } from "vitest";
import { GUEST_FORMATS, sourceOf } from "../dist/guest.js";
import { format, parse } from "../dist/index.js";
import { CASES } from "./texts.mjs";

function outcomes(reader, cases) {
  return cases.map(([text, options]) => {
    try {
      const value = reader.parse(text, options ?? undefined);
      return [JSON.stringify(value), reader.format ? reader.format(value) : null];
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  });
}

describe.each([
  ["QuickJS", createQuickJSSandbox],
  ["Deno", createDenoSandbox],
])("on %s", (_, create) => {
  const sandbox = create();
  afterAll(() => sandbox.close());

  test("every reader and writer gives what it gives on the host", async () => {
    const names = GUEST_FORMATS.parse;
    const casesOf = (name) =>
      Object.values(CASES[name]).map(([text, , options]) => [text, options]);
    const sources = await Promise.all(names.map(sourceOf));
    const code = `(cases) => [${sources}].map((reader, at) => (${outcomes})(reader, cases[at]))`;
    const limits = { ...DEFAULT_LIMITS, cpuMs: 10_000 };
    const result = await sandbox.run({ code, data: JSON.stringify(names.map(casesOf)), limits });
    const value = names.map((name) =>
      outcomes({ parse: parse[name], format: format[name] }, casesOf(name)),
    );
    expect(result).toMatchObject({ ok: true, value });
  });
});

test("the lists of names are the host's", () => {
  expect(GUEST_FORMATS).toEqual({ parse: Object.keys(parse), format: Object.keys(format) });
});
