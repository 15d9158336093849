import { createTranspiler } from "@x/transpile";
import { afterAll, describe, expect, test } from "vitest";
import { analyzeScript } from "../src/index.js";
import { readScripts, run, shop } from "./shop.js";

const transpiler = createTranspiler();
afterAll(() => transpiler.close());

const containing = (texts) => texts.map((text) => expect.stringContaining(text));

async function check(source) {
  const result = await transpiler.transpile(source, { language: "auto" });
  if (!result.ok) throw new Error(result.error.message);
  return { code: result.code, findings: analyzeScript(result.code).check(shop) };
}

describe("a correct script gets no finding", () => {
  test.each(readScripts("correct"))("$title", async ({ source }) => {
    const { code, findings } = await check(source);
    await run(code);
    expect(findings).toEqual([]);
    expect(analyzeScript(source).check(shop)).toEqual([]);
  });
});

// A fault in the checker also gives no finding, so silence alone would prove little.
describe("a correct script is analysed to its end", () => {
  const scripts = readScripts("correct").filter(({ source }) => !source.includes("eval("));
  test.each(scripts)("$title", async ({ source }) => {
    const { code } = await check(source);
    const findings = analyzeScript(`sdk.billing.rates({ stray: 1 });${code}`).check(shop);
    expect(findings.map(({ message }) => message)).toEqual(containing(["args.stray"]));
  });
});

describe("a script that survives its wrong call is not stopped", () => {
  test.each(readScripts("tolerated"))("$title", async ({ source }) => {
    const { code, findings } = await check(source);
    await run(code);
    expect(new Set(findings.map(({ certainty }) => certainty))).toEqual(new Set(["likely"]));
  });
});

describe("a script that must fail is stopped", () => {
  test.each(readScripts("certain"))("$title", async ({ source, expected }) => {
    const { code, findings } = await check(source);
    await expect(run(code)).rejects.toThrow();
    const certain = findings.filter(({ certainty }) => certainty === "certain");
    expect(certain.map(({ message }) => message)).toEqual(containing(expected));
  });
});

describe("a wrong guess is pointed out once", () => {
  test.each(readScripts("likely"))("$title", async ({ source, expected }) => {
    const { findings } = await check(source);
    expect(findings.map(({ message }) => message)).toEqual(containing(expected));
    expect(findings[0].certainty).toBe("likely");
  });
});
