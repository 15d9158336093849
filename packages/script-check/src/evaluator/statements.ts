import type {
  AnyNode,
  ForInStatement,
  ForOfStatement,
  ForStatement,
  SwitchStatement,
  TryStatement,
  VariableDeclaration,
} from "acorn";
import { boundNames, hoistedNames, mayJump } from "../syntax.js";
import { join } from "../values/operations.js";
import { EXTERNAL, NOTHING, Scope, UNKNOWN } from "../values/value.js";
import { isOptionalList } from "./builtins.js";
import { closureOf } from "./calls.js";
import { evaluateClass } from "./expressions.js";
import { compare, elementOf } from "./members.js";
import type { Body, Pass } from "./pass.js";
import { bind, declare } from "./patterns.js";
import { awaited } from "./promises.js";

export function executeBody(pass: Pass, body: Body, scope: Scope): void {
  pass.budget.spend((body.end - body.start) >> 8);
  for (const id of hoistedNames(body)) if (!scope.variables.has(id.name)) declare(pass, id, scope);
  declareAll(pass, body.body, scope);
  const last = body.type === "Program" ? body.body.at(-1) : undefined;
  if (last?.type !== "ExpressionStatement") executeAll(pass, body.body, scope);
  else if (!executeAll(pass, body.body.slice(0, -1), scope)) {
    pass.frame.returned = join(pass.frame.returned, pass.evaluate(last.expression, scope));
  }
}

function declareAll(pass: Pass, statements: readonly AnyNode[], scope: Scope): void {
  for (const node of statements) {
    if (node.type === "VariableDeclaration" && node.kind !== "var") {
      for (const { id, init } of node.declarations) {
        for (const name of boundNames(id)) {
          const variable = declare(pass, name, scope);
          if (node.kind === "const" && init && name === id) variable.constant = init;
        }
      }
    } else if (node.type === "FunctionDeclaration" && node.id) {
      declare(pass, node.id, scope);
      bind(pass, node.id, closureOf(pass, node, scope), scope, "initialise");
    } else if (node.type === "ClassDeclaration" && node.id) {
      declare(pass, node.id, scope).value = EXTERNAL;
    }
  }
}

/** Like `execute`, returns true if the statements always jump or throw, so that nothing follows. */
function executeAll(pass: Pass, statements: readonly AnyNode[], scope: Scope): boolean {
  return statements.some((statement) => execute(pass, statement, scope));
}

function execute(pass: Pass, node: AnyNode | null | undefined, scope: Scope): boolean {
  return !!node && pass.nested(() => executeNode(pass, node, scope));
}

function executeNode(pass: Pass, node: AnyNode, scope: Scope): boolean {
  switch (node.type) {
    case "ExpressionStatement":
      pass.evaluate(node.expression, scope);
      return false;
    case "VariableDeclaration":
      for (const { id, init } of node.declarations) {
        if (init) bind(pass, id, pass.evaluate(init, scope), scope, modeOf(node));
      }
      return false;
    case "BlockStatement": {
      const inner = new Scope(scope);
      declareAll(pass, node.body, inner);
      return executeAll(pass, node.body, inner);
    }
    case "ReturnStatement": {
      const value = node.argument ? pass.evaluate(node.argument, scope) : NOTHING;
      pass.frame.returned = join(pass.frame.returned, pass.guarded(value));
      pass.frame.jumps++;
      return true;
    }
    case "BreakStatement":
    case "ContinueStatement":
      pass.frame.jumps++;
      return true;
    case "ThrowStatement":
      pass.evaluate(node.argument, scope);
      return true;
    case "IfStatement": {
      const isFlag = pass.test(pass.evaluate(node.test, scope));
      const first = pass.branch(isFlag, () => execute(pass, node.consequent, scope));
      return pass.branch(isFlag, () => execute(pass, node.alternate, scope)) && first;
    }
    case "ForOfStatement":
    case "ForInStatement":
      executeForEach(pass, node, scope);
      return false;
    case "ForStatement":
    case "WhileStatement":
      executeLoop(pass, node, scope);
      return false;
    case "DoWhileStatement":
      pass.branch(false, () => {
        execute(pass, node.body, scope);
        pass.test(pass.evaluate(node.test, scope));
      });
      return false;
    case "LabeledStatement":
      pass.branch(false, () => execute(pass, node.body, scope));
      return false;
    case "SwitchStatement":
      executeSwitch(pass, node, scope);
      return false;
    case "TryStatement":
      return executeTry(pass, node, scope);
    case "ClassDeclaration":
      evaluateClass(pass, node, scope);
      return false;
    case "WithStatement":
      throw new RangeError("`with` can change what any name means");
    default:
      return false;
  }
}

const modeOf = (node: VariableDeclaration) => (node.kind === "var" ? "assign" : "initialise");

function executeLoop(pass: Pass, node: Omit<ForStatement, "type">, outer: Scope): void {
  const { init, test, update, body } = node;
  const scope = new Scope(outer);
  if (init?.type === "VariableDeclaration") {
    declareAll(pass, [init], scope);
    execute(pass, init, scope);
  } else if (init) pass.evaluate(init, scope);
  pass.branch(false, () => {
    const isEndless = !test || (test.type === "Literal" && test.value);
    const isFlag = !isEndless && pass.test(pass.evaluate(test, scope));
    pass.branch(isFlag, () => execute(pass, body, scope));
    if (update) pass.evaluate(update, scope);
  });
}

function executeForEach(pass: Pass, node: ForOfStatement | ForInStatement, outer: Scope): void {
  const { left, right } = node;
  const list = pass.evaluate(right, outer);
  const element =
    node.type === "ForOfStatement" ? elementOf(pass, list, right) : pass.inspect([list]);
  pass.branch(isOptionalList(list, element), () => {
    const scope = new Scope(outer);
    const value = node.type === "ForOfStatement" && node.await ? awaited(pass, element) : element;
    if (left.type === "VariableDeclaration") {
      declareAll(pass, [left], scope);
      for (const { id } of left.declarations) bind(pass, id, value, scope, modeOf(left));
    } else bind(pass, left, value, scope, "assign");
    execute(pass, node.body, scope);
  });
}

function executeSwitch(pass: Pass, node: SwitchStatement, outer: Scope): void {
  const subject = pass.evaluate(node.discriminant, outer);
  const isFlag = pass.test(subject);
  const scope = new Scope(outer);
  for (const { consequent } of node.cases) declareAll(pass, consequent, scope);
  for (const { test, consequent } of node.cases) {
    pass.branch(isFlag, () => {
      if (test) compare(pass, subject, pass.evaluate(test, scope), test);
      executeAll(pass, consequent, scope);
    });
  }
}

function executeTry(
  pass: Pass,
  { block, handler, finalizer }: TryStatement,
  outer: Scope,
): boolean {
  // A `finally` can swallow a failure too, but only by jumping.
  const isHandled = !!handler || mayJump(finalizer);
  let leaves = pass.branch(isHandled, () => execute(pass, block, outer));
  if (handler) {
    const alsoLeaves = pass.branch(true, () => {
      const scope = new Scope(outer);
      for (const id of boundNames(handler.param ?? null)) declare(pass, id, scope).value = UNKNOWN;
      return execute(pass, handler.body, scope);
    });
    leaves &&= alsoLeaves;
  }
  return execute(pass, finalizer, outer) || leaves;
}
