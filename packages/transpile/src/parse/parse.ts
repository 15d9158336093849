import { TooDeep } from "@x/bounded-parser";
import type { Program, Token } from "acorn";
import { Fault, TooDeepFault } from "../text/fault.js";
import { ScriptParser } from "./script-parser.js";
import { lastStatement } from "./tree.js";

/** Parses a script. A final `{…}` that makes sense only as an object is read as one. */
export function parseScript(text: string, maxDepth: number): Program | Fault {
  const parser = new ScriptParser(text, maxDepth);
  const plain = run(parser);
  const objectAt = plain instanceof Fault ? parser.topLevelStart : objectLikeBlock(plain);
  if (objectAt === undefined || text[objectAt] !== "{") return plain;
  const asObject = run(new ScriptParser(text, maxDepth, objectAt));
  if (!(asObject instanceof Fault)) return asObject;
  return plain instanceof Fault && asObject.isAfter(plain) ? asObject : plain;
}

/** The start of a final `{ a: 1 }` or `{ a, b }`, or of a `{}` that is the whole script. */
export function objectLikeBlock(program: Program): number | undefined {
  const block = lastStatement(program);
  if (block?.type !== "BlockStatement" || block.body.length > 1) return undefined;
  const [only] = block.body;
  const isObjectLike = only
    ? only.type === "LabeledStatement" ||
      (only.type === "ExpressionStatement" && only.expression.type === "SequenceExpression")
    : block === program.body[0];
  return isObjectLike ? block.start : undefined;
}

function run(parser: ScriptParser): Program | Fault {
  try {
    return parser.parse();
  } catch (error) {
    if (error instanceof TooDeep) return new TooDeepFault(error.message, error.pos);
    if (!(error instanceof SyntaxError && "pos" in error)) throw error;
    const offset = Number(error.pos);
    const message = error.message.replace(/ \(\d+:\d+\)$/, "");
    return new Fault(explain(message, parser.input, offset), offset);
  }
}

/** Acorn says little more than "Unexpected token", which gives a model nothing to act on. */
function explain(message: string, text: string, offset: number): string {
  if (message === "Unexpected character '@'") return "Decorators are not supported";
  if (message !== "Unexpected token") return message;
  if (offset >= text.length) return "Unexpected end of script";
  const previousWord = /(\w+)[ \t]+$/.exec(text.slice(Math.max(offset - 40, 0), offset))?.[1];
  if (previousWord === "using") return "`using` is not supported; use try and finally";
  if (previousWord === "accessor") return "`accessor` is not supported; use a plain field";
  if (previousWord === "await")
    return "`await` is only valid at the top level or in an async function";
  return `${message} '${/^(?:[\w$]+|.)/su.exec(text.slice(offset, offset + 40))?.[0]}'`;
}

/** The tokens of a script that `parseScript` has read. Only a parser can tell a regular expression from a division. */
export function tokensOf(text: string, program: Program, maxDepth: number): Token[] {
  const tokens: Token[] = [];
  const last = lastStatement(program);
  const isObject = last?.type === "ExpressionStatement" && text[last.start] === "{";
  run(new ScriptParser(text, maxDepth, isObject ? last.start : undefined, tokens));
  return tokens;
}
