import type { Program } from "acorn";
import { Fault, TooDeepFault } from "../text/fault.js";
import { originalOffset, type Rewritten, unchanged } from "../text/rewrite.js";
import type { Language } from "../types.js";
import { type Compiler, removeTypes } from "../typescript/remove-types.js";
import { objectLikeBlock, parseScript } from "./parse.js";
import { mayHaveTypeArguments, meansTypeArguments } from "./type-arguments.js";

/** The limits and the tools of the thread that reads the script. */
export interface ReadOptions {
  maxDepth: number;
  /** Absent on the calling thread. */
  compiler?: Compiler;
}

export interface Script extends Rewritten {
  program: Program;
}

/** The script's steps, or the fault's offset, refer to the text that was read. */
export interface Reading {
  language: Language;
  script: Script | Fault;
}

export function readJavaScript(text: string, { maxDepth }: ReadOptions): Reading {
  return { language: "javascript", script: parse(unchanged(text), maxDepth) };
}

/** Chooses the language, given the reading as JavaScript. Undefined if that needs a compiler. */
export async function chooseLanguage(
  plain: Reading,
  text: string,
  language: Language | "auto",
  { compiler, maxDepth }: ReadOptions,
): Promise<Reading | undefined> {
  const { script } = plain;
  const asRequested: Reading = language === "typescript" ? { language, script } : plain;
  if (!(script instanceof Fault)) {
    const isTyped = language === "auto" ? meansTypeArguments : mayHaveTypeArguments;
    if (language === "javascript" || !isTyped(text, script.program, maxDepth)) return asRequested;
  }
  if (!compiler) return undefined;
  if (script instanceof TooDeepFault) return asRequested;

  const typed = await readTypeScript(text, compiler, maxDepth);
  const asTypeScript: Reading = { language: "typescript", script: typed };
  if (!(script instanceof Fault)) return typed instanceof Fault ? asRequested : asTypeScript;
  if (typed instanceof Fault) {
    if (language === "typescript") return asTypeScript;
    // A fault with no position means that the compiler hit a limit, which is the more useful message.
    const saysMore = typed.offset === undefined || typed.isAfter(script);
    return language === "auto" && saysMore ? asTypeScript : plain;
  }
  if (language !== "javascript") return asTypeScript;
  const advice = `${script.message}. This looks like TypeScript: set language: "typescript"`;
  return { language, script: new Fault(advice, script.offset) };
}

async function readTypeScript(
  text: string,
  compiler: Compiler,
  maxDepth: number,
): Promise<Script | Fault> {
  const read = async (objectAt?: number) => {
    const output = await removeTypes(text, compiler, objectAt);
    return output instanceof Fault ? output : parse(output, maxDepth);
  };
  const script = await read();
  if (script instanceof Fault) return script;
  // A compiler takes `{ a: 1 }` for a block, and prints it with a semicolon that makes it one.
  const blockAt = objectLikeBlock(script.program);
  if (blockAt === undefined) return script;
  const objectAt = originalOffset(script.steps, blockAt);
  const withObject = text[objectAt] === "{" ? await read(objectAt) : script;
  return withObject instanceof Fault ? script : withObject;
}

function parse(input: Rewritten, maxDepth: number): Script | Fault {
  const program = parseScript(input.text, maxDepth);
  if (!(program instanceof Fault)) return { ...input, program };
  if (input.steps.length === 0 || program.offset === undefined) return program;
  return new Fault(program.message, originalOffset(input.steps, program.offset));
}
