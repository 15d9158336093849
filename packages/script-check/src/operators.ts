import type {
  AnyNode,
  AssignmentExpression,
  BinaryExpression,
  LogicalExpression,
  UnaryExpression,
} from "acorn";
import { evaluate } from "./expressions.js";
import { askFor, compare, examine } from "./members.js";
import type { Pass } from "./pass.js";
import { assignMember, bind } from "./patterns.js";
import type { Scope } from "./scope.js";
import { EXTERNAL, has, join, membersOf, NOTHING, UNKNOWN, type Value } from "./values.js";

const EQUALITY = new Set(["===", "!==", "==", "!="]);
const LOGICAL_ASSIGNMENT = new Set(["??=", "||=", "&&="]);

export function evaluateOperator(pass: Pass, node: AnyNode, scope: Scope): Value {
  switch (node.type) {
    case "BinaryExpression":
      return evaluateBinary(pass, node, scope);
    case "LogicalExpression":
      return evaluateLogical(pass, node, scope);
    case "AssignmentExpression":
      return evaluateAssignment(pass, node, scope);
    case "ConditionalExpression": {
      const isSwitch = pass.test(evaluate(pass, node.test, scope));
      const arm = (part: AnyNode) =>
        pass.branch(isSwitch, () => pass.chosen(evaluate(pass, part, scope)));
      return join(arm(node.consequent), arm(node.alternate));
    }
    case "UpdateExpression":
      evaluate(pass, node.argument, scope);
      update(pass, node.argument, UNKNOWN, scope);
      return UNKNOWN;
    case "UnaryExpression": {
      if (node.operator === "delete" && node.argument.type === "MemberExpression") {
        evaluate(pass, node.argument.object, scope);
        if (node.argument.computed) evaluate(pass, node.argument.property, scope);
        return UNKNOWN;
      }
      const operand = evaluate(pass, node.argument, scope);
      if (node.operator === "void") return NOTHING;
      if (node.operator === "typeof") examine(pass, operand);
      if (node.operator === "!") pass.test(operand);
      return pass.derive([operand]);
    }
    default:
      return EXTERNAL;
  }
}

function isTestForFunction(
  node: BinaryExpression,
): node is BinaryExpression & { left: UnaryExpression } {
  const { left, right } = node;
  const isTypeof = left.type === "UnaryExpression" && left.operator === "typeof";
  return isTypeof && right.type === "Literal" && right.value === "function";
}

function evaluateBinary(pass: Pass, node: BinaryExpression, scope: Scope): Value {
  if (isTestForFunction(node)) {
    // This says nothing of which other type the script expects.
    const operand = evaluate(pass, node.left.argument, scope);
    const isMethod = node.left.argument.type === "MemberExpression";
    if (isMethod && operand.kind === "absent") pass.doubts.dismissed.add(operand.key);
    return pass.derive([operand]);
  }
  const left = evaluate(pass, node.left, scope);
  const right = evaluate(pass, node.right, scope);
  if (node.operator === "in") {
    askFor(pass, right, left);
    return pass.inspect([left, right]);
  }
  if (node.operator === "instanceof") examine(pass, left);
  if (EQUALITY.has(node.operator)) {
    compare(pass, left, right, node.right);
    compare(pass, right, left, node.left);
    const isFlag = right.kind === "literal" && typeof right.value === "boolean";
    if (right === NOTHING || isFlag) pass.test(left);
    // `=== void 0` is how generated code picks a default, which is no switch.
    if (left === NOTHING && node.right.type === "UnaryExpression") return UNKNOWN;
  }
  return pass.derive([left, right]);
}

/** Whether `value` is data, and not a guess or a filler such as `0` and `[]`. */
function isRealAlternative(value: Value): boolean {
  return membersOf(value).some((member) => {
    if (member.kind === "list") return member.element !== NOTHING;
    return member.kind === "data" || member.kind === "unknown" || member.kind === "promise";
  });
}

function evaluateLogical(pass: Pass, node: LogicalExpression, scope: Scope): Value {
  const left = evaluate(pass, node.left, scope);
  const isSwitch = node.operator === "&&" ? pass.test(left) : pass.derive([left]) === EXTERNAL;
  const right = pass.branch(isSwitch, () => evaluate(pass, node.right, scope));
  if (node.operator === "&&") {
    // The left side is the value only when it is falsy, and then it has no fields to get wrong.
    return isSwitch && right.kind !== "data" ? join(EXTERNAL, right) : join(NOTHING, right);
  }
  const value = join(left, right);
  // `a.amount || b.amount > 0` is two conditions, not two spellings of one value.
  const isCondition = [node.left, node.right].some(
    ({ type }) => type === "BinaryExpression" || type === "UnaryExpression",
  );
  if (isCondition) return value;
  if (!isRealAlternative(value)) {
    // Several guesses at one field are one mistake.
    if (right.kind === "absent" && has(left, "absent")) pass.doubts.dismissed.add(right.key);
    return value;
  }
  let present: Value = NOTHING;
  for (const member of membersOf(value)) {
    if (member.kind === "absent") pass.doubts.dismissed.add(member.key);
    else present = join(present, member);
  }
  return present;
}

function evaluateAssignment(pass: Pass, node: AssignmentExpression, scope: Scope): Value {
  const { left, operator } = node;
  if (operator === "=") {
    const value = evaluate(pass, node.right, scope);
    bind(pass, left, value, scope, "assign");
    return value;
  }
  const before = evaluate(pass, left, scope);
  const isLogical = LOGICAL_ASSIGNMENT.has(operator);
  const right = pass.branch(isLogical && pass.test(before), () =>
    evaluate(pass, node.right, scope),
  );
  const value = isLogical ? join(before, right) : pass.derive([UNKNOWN, right]);
  if (isLogical) bind(pass, left, value, scope, "assign");
  else update(pass, left, value, scope);
  return value;
}

/** `+=` and `++` add no field to a result, but what they change is no longer a constant. */
function update(pass: Pass, node: AnyNode, value: Value, scope: Scope): void {
  if (node.type === "Identifier") bind(pass, node, value, scope, "assign");
  if (node.type !== "MemberExpression") return;
  const target = evaluate(pass, node.object, scope);
  if (target.kind === "object" && target.base === NOTHING)
    assignMember(pass, target, node, value, scope);
}
