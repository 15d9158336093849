import { runInThisContext } from "node:vm";
import { createTranspiler } from "@x/transpile";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { accepted } from "./helpers.js";

const transpiler = createTranspiler();
afterAll(() => transpiler.close());

/** Statements as functions of their surroundings, so that each jump has a target. */
const { block: programs } = fc.letrec((tie) => {
  const condition = fc.constantFrom("true", "false", "++n % 2");
  const end = fc.constantFrom(";", "\n", "; // note\n");
  const compose = (parts, render) =>
    fc.tuple(...parts).map((drawn) => (at) => render(at, ...drawn));
  const loop = (render) =>
    compose([tie("block")], (at, body) => {
      const label = `l${at.depth}`;
      const jumps = [...at.jumps, "break", "continue", `break ${label}`, `continue ${label}`];
      const inner = `{${body({ depth: at.depth + 1, jumps })}}`;
      return `${label}: ${render(inner)}`;
    });
  const simple = fc.oneof(
    compose([fc.nat(99), end], (_, value, stop) => `${value}${stop}`),
    compose([fc.constantFrom("n += 1", "'s'", "void 0", "null"), end], (_, a, b) => a + b),
    compose([fc.constantFrom(";", "var v = 1;", "{ let w; function f() {} }", "{;}")], (_, s) => s),
    compose([fc.nat(), end], ({ jumps }, i, stop) => `${jumps[i % jumps.length]}${stop}`),
  );
  const nested = tie("statement");
  const block = tie("block");
  return {
    block: fc.array(nested, { maxLength: 3 }).map((all) => (at) => all.map((s) => s(at)).join(" ")),
    statement: fc.oneof(
      { maxDepth: 4, depthSize: "large" },
      { weight: 5, arbitrary: simple },
      compose([condition, nested], (at, test, then) => `if (${test}) ${then(at)}`),
      compose([condition, block, nested], (at, c, a, b) => `if (${c}) {${a(at)}} else ${b(at)}`),
      compose([block, block], (at, a, b) => `try {${a(at)}} catch {${b(at)}}`),
      compose([block, block], (at, a, b) => `try {${a(at)}} finally {${b(at)}}`),
      compose([block], (at, body) => `with ({}) {${body(at)}}`),
      compose([block], ({ depth, jumps }, body) => {
        const inner = { depth: depth + 1, jumps: [...jumps, `break b${depth}`] };
        return `b${depth}: {;${body(inner)}}`;
      }),
      compose([fc.nat(2), block, block], (at, key, a, b) => {
        const inner = { ...at, jumps: [...at.jumps, "break"] };
        return `switch (${key}) { case 0: ${a(inner)} case 1: ${b(inner)} }`;
      }),
      loop((body) => `for (let i = 0; i < 2; i++) ${body}`),
      loop((body) => `for (const x of [1, 2]) ${body}`),
      loop((body) => `for (const k in {}) ${body}`),
      loop((body) => `while (++n < 5) ${body}`),
      loop((body) => `do ${body} while (false);`),
    ),
  };
});

const sources = programs.map((body) => `let n = 0; -1; ${body({ depth: 0, jumps: ["throw 1"] })}`);

async function settle(work) {
  try {
    return { value: await work() };
  } catch (thrown) {
    return { thrown };
  }
}

// biome-ignore lint/security/noGlobalEval: it is the reference
const reference = (source) => settle(() => eval?.(source));

test.each([
  { language: "javascript", prefix: "", numRuns: 3000 },
  { language: "typescript", prefix: "enum E { A }", numRuns: 500 },
])("$language has the completion value that eval gives", async ({ language, prefix, numRuns }) => {
  const usable = sources.filter((source) => !(prefix && source.includes("with")));
  await fc.assert(
    fc.asyncProperty(usable, async (source) => {
      const { code } = await accepted(transpiler, prefix + source, language);
      expect(await settle(runInThisContext(code))).toEqual(await reference(source));
    }),
    { seed: 20_240, numRuns },
  );
});
