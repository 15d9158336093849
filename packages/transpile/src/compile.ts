import { findFencedScript, hasFenceAsTemplate, isTypeScriptBlock } from "./parse/fences.js";
import {
  chooseLanguage,
  type Reading,
  type ReadOptions,
  readJavaScript,
} from "./parse/read-script.js";
import { Fault } from "./text/fault.js";
import { positionAt } from "./text/lines.js";
import { originalOffset, type Rewritten, slice, unchanged } from "./text/rewrite.js";
import type { Language, TranspileError } from "./types.js";
import { findModuleFault } from "./wrap/module-syntax.js";
import { type Wrapped, wrapScript } from "./wrap/wrap.js";

export interface Job {
  source: string;
  language: Language | "auto";
}

export type Outcome =
  ({ ok: true; language: Language } & Wrapped) | { ok: false; error: TranspileError };

/** Source to runnable code. Undefined when that takes a compiler and `options` has none. */
export async function compile(
  { source, language }: Job,
  options: ReadOptions,
): Promise<Outcome | undefined> {
  const whole = unchanged(hidePreamble(source.replace(/\r(?!\n)/g, "\n")));
  const fenced = findFencedScript(whole.text);

  // Text that parses is a script, whatever it quotes. A fence at its very start cannot be quoted.
  if (!fenced || !/^\s*```/.test(whole.text)) {
    const plain = readJavaScript(whole.text, options);
    const isMarkdown = ({ script }: Reading) =>
      fenced && (script instanceof Fault || hasFenceAsTemplate(script.program, script.text));
    if (language !== "javascript" || !isMarkdown(plain)) {
      const reading = await chooseLanguage(plain, whole.text, language, options);
      if (!reading || !isMarkdown(reading)) return reading && finish(whole, reading, whole.text);
    }
  }
  if (!fenced || fenced instanceof Fault)
    return fenced && failure("javascript", fenced, whole.text);

  const block = slice(whole, fenced.start, fenced.end);
  const text = hidePreamble(block.text);
  const hinted = isTypeScriptBlock(fenced) ? "typescript" : language;
  const reading = await chooseLanguage(readJavaScript(text, options), text, hinted, options);
  return reading && finish(block, reading, whole.text);
}

/** A byte order mark and a shebang are valid only at the start of a file. Nothing moves. */
const hidePreamble = (text: string) => text.replace(/^\uFEFF/, " ").replace(/^(\s*)#!/, "$1//");

function finish(input: Rewritten, { language, script }: Reading, source: string): Outcome {
  const fail = ({ message, offset }: Fault, steps: Rewritten["steps"]) => {
    const original = offset === undefined ? undefined : originalOffset(steps, offset);
    return failure(language, new Fault(message, original), source);
  };
  if (script instanceof Fault) return fail(script, input.steps);
  const { text, program } = script;
  const steps = [...input.steps, ...script.steps];
  const fault = findModuleFault(program, text);
  if (fault) return fail(fault, steps);
  const isCompiled = steps.some((step) => "sourceMap" in step);
  return { ok: true, language, ...wrapScript({ text, steps }, program, isCompiled) };
}

function failure(language: Language, { message, offset }: Fault, source: string): Outcome {
  const position = offset === undefined ? undefined : positionAt(source, offset);
  if (language === "javascript") {
    return { ok: false, error: { code: "SYNTAX_ERROR", message, ...position } };
  }
  const where = position ? `line ${position.line}, column ${position.column}: ` : "";
  const prefixed = `TypeScript transpilation failed: ${where}${message}`;
  return { ok: false, error: { code: "TRANSPILE_ERROR", message: prefixed, ...position } };
}
