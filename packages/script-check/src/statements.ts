import type {
  AnyNode,
  BlockStatement,
  ForInStatement,
  ForOfStatement,
  Program,
  StaticBlock,
  SwitchStatement,
  TryStatement,
  VariableDeclaration,
} from "acorn";
import { isOptionalList } from "./builtins.js";
import { closureOf } from "./calls.js";
import { evaluate, evaluateClass } from "./expressions.js";
import { compare, elementOf } from "./members.js";
import type { Pass } from "./pass.js";
import { bind, declare } from "./patterns.js";
import { awaited } from "./promises.js";
import { boundNames, forEachHoisted, mayJump, Scope } from "./scope.js";
import { EXTERNAL, join, NOTHING, UNKNOWN } from "./values.js";

export function executeBody(
  pass: Pass,
  body: BlockStatement | Program | StaticBlock,
  scope: Scope,
) {
  pass.budget.spend((body.end - body.start) >> 8);
  forEachHoisted(body, (id) => {
    if (!scope.variables.has(id.name)) declare(pass, id, scope);
  });
  declareAll(pass, body.body, scope);
  const last = body.type === "Program" ? body.body.at(-1) : undefined;
  if (last?.type !== "ExpressionStatement") executeAll(pass, body.body, scope);
  else if (!executeAll(pass, body.body.slice(0, -1), scope)) {
    pass.frame.returned = join(pass.frame.returned, evaluate(pass, last.expression, scope));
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

/** Like `execute`, it tells whether the code that follows is never reached. */
function executeAll(pass: Pass, statements: readonly AnyNode[], scope: Scope): boolean {
  return statements.some((statement) => execute(pass, statement, scope));
}

function execute(pass: Pass, node: AnyNode | null | undefined, scope: Scope): boolean {
  if (!node) return false;
  pass.enter();
  const leaves = executeNode(pass, node, scope);
  pass.leave();
  return leaves;
}

function executeNode(pass: Pass, node: AnyNode, scope: Scope): boolean {
  switch (node.type) {
    case "ExpressionStatement":
      evaluate(pass, node.expression, scope);
      return false;
    case "VariableDeclaration":
      for (const { id, init } of node.declarations) {
        if (init) bind(pass, id, evaluate(pass, init, scope), scope, modeOf(node));
      }
      return false;
    case "BlockStatement": {
      const inner = new Scope(scope);
      declareAll(pass, node.body, inner);
      return executeAll(pass, node.body, inner);
    }
    case "ReturnStatement": {
      const value = node.argument ? evaluate(pass, node.argument, scope) : NOTHING;
      pass.frame.returned = join(pass.frame.returned, pass.chosen(value));
      pass.frame.jumps++;
      return true;
    }
    case "BreakStatement":
    case "ContinueStatement":
      pass.frame.jumps++;
      return true;
    case "ThrowStatement":
      evaluate(pass, node.argument, scope);
      return true;
    case "IfStatement": {
      const isSwitch = pass.test(evaluate(pass, node.test, scope));
      const first = pass.branch(isSwitch, () => execute(pass, node.consequent, scope));
      return pass.branch(isSwitch, () => execute(pass, node.alternate, scope)) && first;
    }
    case "ForOfStatement":
    case "ForInStatement":
      executeForEach(pass, node, scope);
      return false;
    case "ForStatement": {
      const inner = new Scope(scope);
      if (node.init?.type === "VariableDeclaration") {
        declareAll(pass, [node.init], inner);
        execute(pass, node.init, inner);
      } else if (node.init) evaluate(pass, node.init, inner);
      pass.branch(false, () => {
        pass.branch(isSwitchedLoop(pass, node.test, inner), () => execute(pass, node.body, inner));
        if (node.update) evaluate(pass, node.update, inner);
      });
      return false;
    }
    case "WhileStatement":
      pass.branch(false, () => {
        pass.branch(isSwitchedLoop(pass, node.test, scope), () => execute(pass, node.body, scope));
      });
      return false;
    case "DoWhileStatement":
      pass.branch(false, () => {
        execute(pass, node.body, scope);
        pass.test(evaluate(pass, node.test, scope));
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

function isSwitchedLoop(pass: Pass, test: AnyNode | null | undefined, scope: Scope): boolean {
  if (!test || (test.type === "Literal" && test.value)) return false;
  return pass.test(evaluate(pass, test, scope));
}

function executeForEach(pass: Pass, node: ForOfStatement | ForInStatement, outer: Scope): void {
  const { left, right } = node;
  const list = evaluate(pass, right, outer);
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
  const subject = evaluate(pass, node.discriminant, outer);
  const isSwitch = pass.test(subject);
  const scope = new Scope(outer);
  for (const { consequent } of node.cases) declareAll(pass, consequent, scope);
  for (const { test, consequent } of node.cases) {
    pass.branch(isSwitch, () => {
      if (test) compare(pass, subject, evaluate(pass, test, scope), test);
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
