import type { AnyNode, Pattern, Program } from "acorn";

export type TopLevel = Program["body"][number];

const isNode = (value: unknown): value is AnyNode =>
  typeof value === "object" && value !== null && "type" in value;

/**
 * Visits parents before children; returning false skips the children. It does not recurse, because
 * a flat chain such as `a.b.c…` makes a tree as deep as the chain is long.
 */
export function walk(root: AnyNode, visit: (node: AnyNode, parent: AnyNode) => unknown): void {
  const pending = [root, root];
  for (;;) {
    const node = pending.pop();
    const parent = pending.pop();
    if (!node || !parent) return;
    if (visit(node, parent) === false) continue;
    for (const value of Object.values(node)) {
      if (Array.isArray(value)) {
        for (const item of value) if (item) pending.push(node, item);
      } else if (isNode(value)) pending.push(node, value);
    }
  }
}

export const isFunction = (node: AnyNode) =>
  node.type === "FunctionDeclaration" ||
  node.type === "FunctionExpression" ||
  node.type === "ArrowFunctionExpression";

export const lastStatement = (program: Program) =>
  program.body.findLast((node) => node.type !== "EmptyStatement");

export const isUseStrict = (node: AnyNode) =>
  node.type === "ExpressionStatement" && node.directive === "use strict";

export function boundNames(pattern: Pattern | null | undefined): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "AssignmentPattern":
      return boundNames(pattern.left);
    case "RestElement":
      return boundNames(pattern.argument);
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "ObjectPattern":
      return pattern.properties.flatMap((p) => boundNames(p.type === "Property" ? p.value : p));
    default:
      return [];
  }
}

export function declaredNames(node: AnyNode | null | undefined): string[] {
  if (node?.type === "VariableDeclaration") {
    return node.declarations.flatMap(({ id }) => boundNames(id));
  }
  const isNamed = node?.type === "FunctionDeclaration" || node?.type === "ClassDeclaration";
  return isNamed ? boundNames(node.id) : [];
}
