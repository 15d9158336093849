import type { AnyNode, Program } from "acorn";
import { isFunction, isUseStrict, type TopLevel, walk } from "../parse/tree.js";
import { isNamespace } from "./completion.js";
import { forEachReference } from "./references.js";

interface TopLevelFunction {
  name: string;
  node: AnyNode;
}

const withoutExport = (node: TopLevel): AnyNode =>
  "declaration" in node && node.declaration ? node.declaration : node;

function topLevelFunctions(program: Program): TopLevelFunction[] {
  const found: TopLevelFunction[] = [];
  for (const node of program.body.map(withoutExport)) {
    if (node.type === "FunctionDeclaration" && node.id && !node.generator) {
      found.push({ name: node.id.name, node });
    } else if (node.type === "VariableDeclaration") {
      for (const declarator of node.declarations) {
        const { id, init } = declarator;
        if (id.type === "Identifier" && init && isFunction(init) && !init.generator) {
          found.push({ name: id.name, node: declarator });
        }
      }
    }
  }
  return found;
}

const contains = (outer: AnyNode | undefined, inner: AnyNode) =>
  outer !== undefined && outer.start <= inner.start && inner.end <= outer.end;

/** The function that a script defines, never uses, and evidently expects us to call. */
export function findEntryPoint(program: Program): string | undefined {
  const functions = topLevelFunctions(program);
  const main = functions.findLast(({ name }) => name === "main");
  // Under any other name it may be a left-over helper, unless the script only declares things.
  if (functions.length === 0 || !(main || program.body.every(isDeclaration))) return undefined;

  const unused = new Map((main ? [main] : functions).map(({ name, node }) => [name, node]));
  forEachReference(program, (reference) => {
    if (!contains(unused.get(reference.name), reference)) unused.delete(reference.name);
  });
  if (main) return unused.has("main") ? "main" : undefined;

  const entry =
    unused.size === 1 ? functions.findLast(({ name }) => unused.has(name)) : functions.at(-1);
  if (!entry || !unused.has(entry.name)) return undefined;
  const worksLater = program.body.some((node) => node.start >= entry.node.end && doesWork(node));
  return worksLater ? undefined : entry.name;
}

/** Whether the script itself calls its top-level function `name`, other than by recursion. */
export function callsFunction(program: Program, name: string): boolean {
  const target = topLevelFunctions(program).findLast((candidate) => candidate.name === name);
  if (!target) return false;
  let isCalled = false;
  for (const node of program.body) {
    if (isFunction(withoutExport(node))) continue;
    forEachReference(node, (reference, parent) => {
      if (reference.name !== name || contains(target.node, reference)) return;
      isCalled ||= parent.type === "CallExpression";
    });
  }
  return isCalled;
}

const isDeclaration = (node: TopLevel) =>
  node.type.endsWith("Declaration") ||
  node.type === "EmptyStatement" ||
  isUseStrict(node) ||
  isNamespace(node);

function doesWork(statement: TopLevel): boolean {
  let found = false;
  walk(statement, (node) => {
    // An enum compiles to a call of a function literal, which is no sign of work.
    found ||= node.type === "CallExpression" && !(isFunction(node.callee) && !node.callee.async);
    found ||= node.type === "AwaitExpression";
    return !found && !isFunction(node);
  });
  return found;
}
