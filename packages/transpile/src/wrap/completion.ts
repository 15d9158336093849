import type { AnyNode, Program } from "acorn";
import { isUseStrict, type TopLevel } from "../parse/tree.js";
import { type Edit, insert } from "../text/rewrite.js";

/** These complete with undefined, not with the previous value, when their body gives none. */
const RESETS_VALUE = new Set<AnyNode["type"]>([
  "IfStatement",
  "SwitchStatement",
  "TryStatement",
  "WithStatement",
  "WhileStatement",
  "DoWhileStatement",
  "ForStatement",
  "ForInStatement",
  "ForOfStatement",
]);

/**
 * Edits that keep the program's completion value in `variable`. `eval` would compute it for us,
 * but allows neither `await` nor `return`.
 */
export function recordCompletion(program: Program, variable: string, isCompiled: boolean): Edit[] {
  const edits: Edit[] = [];
  const reset = `${variable}=void 0;`;
  const hasValue = (node: AnyNode) => !isUseStrict(node) && !(isCompiled && isNamespace(node));

  function record(node: AnyNode): void {
    if (node.type === "ExpressionStatement") {
      if (!hasValue(node)) return;
      // The comma keeps an anonymous function from being named after the variable.
      edits.push({ start: node.start, end: node.expression.start, text: `${variable}=(0,` });
      edits.push({ start: node.expression.end, end: node.end, text: ");" });
      return;
    }
    // Nothing may come between a loop and its labels.
    let inner: AnyNode = node;
    while (inner.type === "LabeledStatement") inner = inner.body;
    const resets = RESETS_VALUE.has(inner.type);
    if (resets) edits.push(insert(node.start, `{${reset}`));
    if (inner.type === "ExpressionStatement") record(inner);
    else recordChildren(inner);
    if (resets) edits.push(insert(node.end, "}"));
  }

  function recordChildren(node: AnyNode): void {
    if (node.type === "BlockStatement") node.body.forEach(record);
    else if (node.type === "IfStatement") {
      record(node.consequent);
      if (node.alternate) record(node.alternate);
    } else if (node.type === "SwitchStatement") {
      for (const { consequent } of node.cases) consequent.forEach(record);
    } else if (node.type === "TryStatement") {
      record(node.block);
      if (node.handler) {
        edits.push(insert(node.handler.body.start + 1, reset));
        record(node.handler.body);
      }
      if (node.finalizer) {
        // Its own value counts only when it leaves by `break` or `continue`.
        edits.push(insert(node.finalizer.start + 1, `let ${variable}_=${variable};${reset}`));
        record(node.finalizer);
        edits.push(insert(node.finalizer.end - 1, `;${variable}=${variable}_`));
      }
    } else if (RESETS_VALUE.has(node.type) && "body" in node) record(node.body as AnyNode);
  }

  // Whatever comes before the last statement that always has a value runs as it was written.
  const decisive = program.body.findLastIndex((node) => alwaysDecides(node) && hasValue(node));
  program.body.forEach((node, index) => {
    // Every expression is recorded, as the parser admits some here that need the parentheses.
    if (index >= decisive || node.type === "ExpressionStatement") record(node);
    // `main();` with something after it leaves a promise that nobody waits for.
    if (index < decisive && isCall(node) && hasValue(node))
      edits.push(insert(node.end, `${variable}_drop?.(${variable});`));
  });
  return edits;
}

const isCall = (node: TopLevel) =>
  node.type === "ExpressionStatement" && node.expression.type === "CallExpression";

const alwaysDecides = ({ type }: TopLevel) =>
  type === "ExpressionStatement" || type === "ReturnStatement" || RESETS_VALUE.has(type);

/** A namespace or a reopened enum is a declaration, but compiles to `(N => {…})(N || (N = {}))`. */
export function isNamespace(node: AnyNode): boolean {
  if (node.type !== "ExpressionStatement" || node.expression.type !== "CallExpression") {
    return false;
  }
  const { callee, arguments: args } = node.expression;
  if (callee.type !== "FunctionExpression" && callee.type !== "ArrowFunctionExpression") {
    return false;
  }
  if (callee.async || callee.body.type !== "BlockStatement" || args.length !== 1) return false;
  const [argument] = args;
  if (argument?.type === "LogicalExpression") return argument.right.type === "AssignmentExpression";
  const onlyAssigns = callee.body.body.every(
    (member) =>
      member.type === "ExpressionStatement" && member.expression.type === "AssignmentExpression",
  );
  return argument?.type === "Identifier" && onlyAssigns;
}
