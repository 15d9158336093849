import type { AnyNode, AssignmentExpression, BinaryExpression, LogicalExpression } from "acorn";
import { has, join, membersOf } from "../values/operations.js";
import { isNumericText } from "../values/tool-result.js";
import { type Data, EXTERNAL, NOTHING, type Scope, UNKNOWN, type Value } from "../values/value.js";
import { compare, noteKeyTest, noteTypeTest } from "./members.js";
import type { Pass } from "./pass.js";
import { assignMember, bind } from "./patterns.js";

const EQUALITY = new Set(["===", "!==", "==", "!="]);
const ORDER = new Set(["<", ">", "<=", ">="]);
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
      const isFlag = pass.test(pass.evaluate(node.test, scope));
      const arm = (part: AnyNode) =>
        pass.branch(isFlag, () => pass.guarded(pass.evaluate(part, scope)));
      return join(arm(node.consequent), arm(node.alternate));
    }
    case "UpdateExpression":
      pass.evaluate(node.argument, scope);
      update(pass, node.argument, UNKNOWN, scope);
      return UNKNOWN;
    case "UnaryExpression": {
      if (node.operator === "delete" && node.argument.type === "MemberExpression") {
        pass.evaluate(node.argument.object, scope);
        if (node.argument.computed) pass.evaluate(node.argument.property, scope);
        return UNKNOWN;
      }
      const operand = pass.evaluate(node.argument, scope);
      if (node.operator === "void") return NOTHING;
      if (node.operator === "typeof") noteTypeTest(pass, operand);
      if (node.operator === "!") pass.test(operand);
      return pass.derive([operand]);
    }
    default:
      return EXTERNAL;
  }
}

function evaluateBinary(pass: Pass, node: BinaryExpression, scope: Scope): Value {
  const isFunctionName = node.right.type === "Literal" && node.right.value === "function";
  if (isFunctionName && node.left.type === "UnaryExpression" && node.left.operator === "typeof") {
    // Unlike other uses of `typeof`, a test for a method does not prepare for a result of another type.
    const operand = pass.evaluate(node.left.argument, scope);
    const isMethod = node.left.argument.type === "MemberExpression";
    if (isMethod && operand.kind === "absent") pass.warnings.dismissed.add(operand.key);
    return pass.derive([operand]);
  }
  const left = pass.evaluate(node.left, scope);
  const right = pass.evaluate(node.right, scope);
  if (node.operator === "in") {
    noteKeyTest(pass, right, left);
    return pass.inspect([left, right]);
  }
  if (node.operator === "+" && !isTextual(node)) noteSum(pass, left, right, node);
  if (ORDER.has(node.operator) && numericTextIn(right)) noteSum(pass, left, NOTHING, node);
  if (node.operator === "instanceof") noteTypeTest(pass, left);
  if (EQUALITY.has(node.operator)) {
    compare(pass, left, right, node.right);
    compare(pass, right, left, node.left);
    const isBoolean = right.kind === "literal" && typeof right.value === "boolean";
    if (right === NOTHING || isBoolean) pass.test(left);
    // `=== void 0` is how generated code picks a default, and is no feature flag.
    if (left === NOTHING && node.right.type === "UnaryExpression") return UNKNOWN;
  }
  return pass.derive([left, right]);
}

/** Whether a chain of `+` has a piece of text in it, and so is meant to join. */
function isTextual(node: AnyNode): boolean {
  let part = node;
  for (; part.type === "BinaryExpression" && part.operator === "+"; part = part.left)
    if (isTextual(part.right)) return true;
  return (
    part.type === "TemplateLiteral" || (part.type === "Literal" && typeof part.value === "string")
  );
}

const numericTextIn = (value: Value) =>
  membersOf(value).find(
    (member): member is Data => member.kind === "data" && isNumericText(member),
  );

/** `"40" + 2` is "402", and `"9" > "10"`. */
function noteSum(pass: Pass, left: Value, right: Value, node: AnyNode): void {
  const data = numericTextIn(right) ?? numericTextIn(left);
  const isText = [left, right]
    .flatMap(membersOf)
    .some((member) =>
      member.kind === "data"
        ? member.families.includes("string") && !isNumericText(member)
        : member.kind === "literal" && typeof member.value === "string",
    );
  if (data && !isText) pass.warnings.add({ kind: "numeric", data, node });
}

/** Whether `value` is data, and not a guess or a filler such as `0` and `[]`. */
function isRealAlternative(value: Value): boolean {
  return membersOf(value).some((member) => {
    if (member.kind === "list") return member.element !== NOTHING;
    return member.kind === "data" || member.kind === "unknown" || member.kind === "promise";
  });
}

function evaluateLogical(pass: Pass, node: LogicalExpression, scope: Scope): Value {
  const left = pass.evaluate(node.left, scope);
  const isFlag = node.operator === "&&" ? pass.test(left) : pass.derive([left]) === EXTERNAL;
  const right = pass.branch(isFlag, () => pass.evaluate(node.right, scope));
  if (node.operator === "&&") {
    // The left side is the value only when it is falsy, and then it has no fields to get wrong.
    return isFlag && right.kind !== "data" ? join(EXTERNAL, right) : join(NOTHING, right);
  }
  const value = join(left, right);
  // `a.amount || b.amount > 0` is two conditions, not two spellings of one value.
  const isCondition = [node.left, node.right].some(
    ({ type }) => type === "BinaryExpression" || type === "UnaryExpression",
  );
  if (isCondition) return value;
  if (!isRealAlternative(value)) {
    // Several guesses at one field are one mistake.
    if (right.kind === "absent" && has(left, "absent")) pass.warnings.dismissed.add(right.key);
    return value;
  }
  let present: Value = NOTHING;
  for (const member of membersOf(value)) {
    if (member.kind === "absent") pass.warnings.dismissed.add(member.key);
    else present = join(present, member);
  }
  return present;
}

function evaluateAssignment(pass: Pass, node: AssignmentExpression, scope: Scope): Value {
  const { left, operator } = node;
  if (operator === "=") {
    const value = pass.evaluate(node.right, scope);
    bind(pass, left, value, scope, "assign");
    return value;
  }
  const before = pass.evaluate(left, scope);
  const isLogical = LOGICAL_ASSIGNMENT.has(operator);
  const right = pass.branch(isLogical && pass.test(before), () => pass.evaluate(node.right, scope));
  if (operator === "+=" && !isTextual(node.right)) noteSum(pass, before, right, node);
  const value = isLogical ? join(before, right) : pass.derive([UNKNOWN, right]);
  if (isLogical) bind(pass, left, value, scope, "assign");
  else update(pass, left, value, scope);
  return value;
}

/** `+=` and `++` add no field to a result, but what they change is no longer a constant. */
function update(pass: Pass, node: AnyNode, value: Value, scope: Scope): void {
  if (node.type === "Identifier") bind(pass, node, value, scope, "assign");
  if (node.type !== "MemberExpression") return;
  const target = pass.evaluate(node.object, scope);
  if (target.kind === "object" && target.base === NOTHING)
    assignMember(pass, target, node, value, scope);
}
