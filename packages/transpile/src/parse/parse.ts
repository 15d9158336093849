import { TooDeep } from "@x/bounded-parser";
import { type Program, type Token, tokTypes } from "acorn";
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

const NEVER_IN_TYPES = new Set([
  tokTypes.semi,
  tokTypes.eq,
  tokTypes.equality,
  tokTypes.logicalAND,
  tokTypes.logicalOR,
]);

/** Whether valid JavaScript has something like `f<T>(x)`, which TypeScript reads differently. */
export function mayHaveTypeArguments(text: string, maxDepth: number): boolean {
  if (!/[^=]>[ \t]*[(`\r\n/]/.test(text) || !text.includes("<")) return false;
  let isOpen = false;
  let closedAt: number | undefined;
  let found = false;
  const onToken = ({ type, start, end }: Token) => {
    if (closedAt !== undefined) {
      found ||= type === tokTypes.parenL || type === tokTypes.backQuote;
      found ||= text.slice(closedAt, start).includes("\n");
    }
    const isAngle = type === tokTypes.relational || type === tokTypes.bitShift;
    const lastCharacter = isAngle ? text[end - 1] : undefined;
    isOpen = lastCharacter === "<" || (isOpen && !NEVER_IN_TYPES.has(type));
    closedAt = isOpen && lastCharacter === ">" ? end : undefined;
  };
  return run(new ScriptParser(text, maxDepth, undefined, onToken)) instanceof Fault || found;
}
