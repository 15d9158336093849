import type { AnyNode, Identifier } from "acorn";
import { boundNames, declaredNames, isFunction, walk } from "../parse/tree.js";

/** Reports each mention, under `root`, of a name that belongs to the top level of the script. */
export function forEachReference(
  root: AnyNode,
  report: (reference: Identifier, parent: AnyNode) => void,
): void {
  // A walk finishes one scope before it enters the next, so one range for each name is enough.
  const shadowedIn = new Map<string, AnyNode>();
  const isShadowed = (name: string, node: AnyNode) => {
    const scope = shadowedIn.get(name);
    return scope !== undefined && scope.start <= node.start && node.end <= scope.end;
  };
  walk(root, (node, parent) => {
    if (node.type === "Identifier") {
      if (isVariable(node, parent) && !isShadowed(node.name, node)) report(node, parent);
      return false;
    }
    for (const name of localNames(node)) {
      if (!isShadowed(name, node)) shadowedIn.set(name, node);
    }
    return node.type !== "ExportSpecifier";
  });
}

/** A `var` is taken to end with its block, which errs towards seeing a reference. */
function localNames(node: AnyNode): string[] {
  if (isFunction(node)) {
    const ownName = node.type === "FunctionExpression" ? boundNames(node.id) : [];
    return ownName.concat(node.params.flatMap(boundNames));
  }
  switch (node.type) {
    case "BlockStatement":
      return node.body.flatMap(declaredNames);
    case "CatchClause":
      return boundNames(node.param);
    case "ForStatement":
      return declaredNames(node.init);
    case "ForInStatement":
    case "ForOfStatement":
      return declaredNames(node.left);
    default:
      return [];
  }
}

function isVariable(node: Identifier, parent: AnyNode): boolean {
  if ("label" in parent) return parent.label !== node;
  if (parent.type === "MemberExpression") return parent.computed || parent.object === node;
  if ("key" in parent && "computed" in parent) return parent.computed || parent.value === node;
  return true;
}
