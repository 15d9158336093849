// `[a<b, c>(d)]` is valid in both languages: two comparisons in JavaScript, and a call in TypeScript.
// The names between the brackets tell which was meant, since only variables can be compared.
import { type Program, type Token, tokTypes } from "acorn";
import { tokensOf } from "./parse.js";
import { boundNames, isFunction, walk } from "./tree.js";

const TYPE_KEYWORDS =
  /^(?:any|bigint|boolean|never|number|object|string|symbol|undefined|unknown)$/;
/** The globals that are written with a capital and give numbers. */
const NUMERIC_GLOBAL = /(?:Infinity|NaN)\b|(?:Math|Number)\./y;

const NEVER_IN_TYPES = new Set([
  tokTypes.semi,
  tokTypes.eq,
  tokTypes.equality,
  tokTypes.logicalAND,
  tokTypes.logicalOR,
]);
const OPENING = new Set([
  tokTypes.parenL,
  tokTypes.bracketL,
  tokTypes.braceL,
  tokTypes.dollarBraceL,
]);
const CLOSING = new Set([tokTypes.parenR, tokTypes.bracketR, tokTypes.braceR]);

/** What stands between a `<` and its `>`. */
interface Brackets {
  /** The token before the `<`, and the one before that. */
  before: (Token | undefined)[];
  depth: number;
  hasComma: boolean;
  /** Numbers, `typeof`, and names other than those of properties. */
  operands: Token[];
}

/** Whether valid JavaScript has something like `f<T>(x)`, which TypeScript reads differently. */
export function mayHaveTypeArguments(text: string, program: Program, maxDepth: number): boolean {
  return findBrackets(text, program, maxDepth).length > 0;
}

/** Whether any such place makes more sense as TypeScript. */
export function meansTypeArguments(text: string, program: Program, maxDepth: number): boolean {
  const found = findBrackets(text, program, maxDepth);
  if (found.length === 0) return false;
  const { variables, functions } = declarationsIn(program);
  const textOf = (token: Token | undefined) => (token ? text.slice(token.start, token.end) : "");

  return found.some(({ before: [callee, lead], hasComma, operands }) => {
    const name = textOf(callee);
    if (lead?.type === tokTypes._new) return true;
    if (lead?.type !== tokTypes.dot && functions.has(name) && !variables.has(name)) return true;
    if (callee?.type === tokTypes.num) return false;
    // Without a comma, JavaScript would compare the outcome of a comparison, which is seldom meant.
    const meanings = operands.map((token) => {
      if (token.type === tokTypes._typeof) return "type";
      if (token.type === tokTypes.num) return hasComma ? "value" : "either";
      const word = textOf(token);
      NUMERIC_GLOBAL.lastIndex = token.start;
      if (NUMERIC_GLOBAL.test(text) || word === "input") return "value";
      const [isKeyword, isCapital] = [TYPE_KEYWORDS.test(word), /^[A-Z]/.test(word)];
      if (!variables.has(word)) return isKeyword || isCapital || !hasComma ? "type" : "value";
      return isKeyword || (isCapital && !hasComma) ? "either" : "value";
    });
    return meanings.includes("type") || !meanings.includes("value");
  });
}

function findBrackets(text: string, program: Program, maxDepth: number): Brackets[] {
  if (!/[^=]>[ \t]*[(`\r\n/]/.test(text) || !text.includes("<")) return [];
  const tokens = tokensOf(text, program, maxDepth);
  const found: Brackets[] = [];
  const open: Brackets[] = [];
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    const { type, start, end } = token;
    const [previous, next] = [tokens[index - 1], tokens[index + 1]];
    const innermost = open.at(-1);
    const angles =
      type === tokTypes.relational || type === tokTypes.bitShift ? text.slice(start, end) : "";
    if (angles === "<") {
      open.push({ before: [previous, tokens[index - 2]], depth, hasComma: false, operands: [] });
    } else if (angles.endsWith(">")) {
      const [closed, ...inner] = open.splice(-angles.length);
      if (closed) closed.operands = closed.operands.concat(...inner.map((one) => one.operands));
      if (closed && next && canFollowTypeArguments(next, text.slice(end, next.start)))
        found.push(closed);
    } else if (NEVER_IN_TYPES.has(type)) open.length = 0;
    else if (OPENING.has(type)) depth++;
    else if (CLOSING.has(type)) {
      depth--;
      while ((open.at(-1)?.depth ?? depth) > depth) open.pop();
    } else if (innermost && type === tokTypes.comma) innermost.hasComma = true;
    else if (innermost && isOperand(previous, token, next)) innermost.operands.push(token);
  }
  return found;
}

function canFollowTypeArguments({ type }: Token, gap: string): boolean {
  return type === tokTypes.parenL || type === tokTypes.backQuote || gap.includes("\n");
}

function isOperand(previous: Token | undefined, { type }: Token, next: Token | undefined): boolean {
  if (type === tokTypes.num || type === tokTypes._typeof) return true;
  const isProperty = previous?.type === tokTypes.dot || previous?.type === tokTypes.questionDot;
  return type === tokTypes.name && !isProperty && next?.type !== tokTypes.colon;
}

/** In any scope. Classes count as functions. */
function declarationsIn(program: Program) {
  const [variables, functions] = [new Set<string>(), new Set<string>()];
  const add = (set: Set<string>, names: string[]) => {
    for (const name of names) set.add(name);
  };
  walk(program, (node) => {
    if (isFunction(node)) add(variables, node.params.flatMap(boundNames));
    if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration")
      add(functions, boundNames(node.id));
    else if (node.type === "VariableDeclarator")
      add(node.init && isFunction(node.init) ? functions : variables, boundNames(node.id));
    else if (node.type === "AssignmentExpression") add(variables, boundNames(node.left));
    else if (node.type === "CatchClause") add(variables, boundNames(node.param));
  });
  return { variables, functions };
}
