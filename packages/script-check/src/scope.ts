import type { AnyNode, Expression, Identifier, Pattern } from "acorn";
import type { Value } from "./values.js";

export interface Variable {
  value: Value;
  /** Where it is declared, which identifies it across calls and passes. */
  id: object;
  /** The stretch of straight-line code that declared it. */
  region: number;
  /** What a `const` was set to. */
  constant?: Expression;
}

export class Scope {
  readonly parent: Scope | undefined;
  readonly variables = new Map<string, Variable>();

  constructor(parent?: Scope) {
    this.parent = parent;
  }

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }
}

export function boundNames(pattern: Pattern | null): Identifier[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern];
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => boundNames("value" in part ? part.value : part));
    case "AssignmentPattern":
      return boundNames(pattern.left);
    case "RestElement":
      return boundNames(pattern.argument);
    default:
      return [];
  }
}

/** Visits the names under `node` that belong to the enclosing function. */
export function forEachHoisted(
  node: AnyNode | null | undefined,
  visit: (id: Identifier) => void,
): void {
  switch (node?.type) {
    case "VariableDeclaration":
      if (node.kind !== "var") return;
      for (const { id } of node.declarations) boundNames(id).forEach(visit);
      return;
    case "FunctionDeclaration":
      if (node.id) visit(node.id);
      return;
    default:
      for (const child of node ? innerStatements(node) : []) forEachHoisted(child, visit);
  }
}

const JUMPS = new Set(["ReturnStatement", "BreakStatement", "ContinueStatement"]);

export function mayJump(node: AnyNode | null | undefined): boolean {
  return !!node && (JUMPS.has(node.type) || innerStatements(node).some(mayJump));
}

function innerStatements(node: AnyNode): readonly (AnyNode | null | undefined)[] {
  switch (node.type) {
    case "Program":
    case "BlockStatement":
    case "StaticBlock":
      return node.body;
    case "IfStatement":
      return [node.consequent, node.alternate];
    case "ForStatement":
      return [node.init, node.body];
    case "ForInStatement":
    case "ForOfStatement":
      return [node.left, node.body];
    case "WhileStatement":
    case "DoWhileStatement":
    case "LabeledStatement":
      return [node.body];
    case "TryStatement":
      return [node.block, node.handler?.body, node.finalizer];
    case "SwitchStatement":
      return node.cases.flatMap(({ consequent }) => consequent);
    default:
      return [];
  }
}
