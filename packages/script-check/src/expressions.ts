import type { AnyNode, ArrayExpression, Class, MemberExpression, ObjectExpression } from "acorn";
import { construct, FOLLOWED_GLOBALS } from "./builtins.js";
import { closureOf, evaluateArguments, evaluateCall } from "./calls.js";
import { anyField, elementOf, readField, spreadInto } from "./members.js";
import { evaluateOperator } from "./operators.js";
import type { Pass } from "./pass.js";
import { declare } from "./patterns.js";
import { awaited } from "./promises.js";
import { Scope } from "./scope.js";
import { useMissing } from "./sdk.js";
import { executeBody } from "./statements.js";
import {
  EXTERNAL,
  has,
  join,
  listOf,
  loosen,
  NOTHING,
  objectOf,
  tupleOf,
  UNKNOWN,
  type Value,
} from "./values.js";
import { countUse, writtenKey } from "./written.js";

export function evaluate(pass: Pass, node: AnyNode, scope: Scope): Value {
  pass.enter();
  const value = valueOfNode(pass, node, scope);
  pass.leave();
  return value;
}

function valueOfNode(pass: Pass, node: AnyNode, scope: Scope): Value {
  switch (node.type) {
    case "Identifier":
      return lookUp(pass, node.name, scope);
    case "Literal":
      if (node.regex) return UNKNOWN;
      return node.value === null ? NOTHING : { kind: "literal", value: node.value };
    case "MemberExpression": {
      const object = unlessMissing(pass, evaluate(pass, node.object, scope), node.optional);
      return memberOf(pass, object, node, scope);
    }
    case "CallExpression":
      return evaluateCall(pass, node, scope);
    case "NewExpression": {
      const callee = evaluate(pass, node.callee, scope);
      return construct(pass, callee, evaluateArguments(pass, node.arguments, scope));
    }
    case "AwaitExpression":
      return awaited(pass, evaluate(pass, node.argument, scope));
    case "ChainExpression":
      return evaluate(pass, node.expression, scope);
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return closureOf(pass, node, scope);
    case "ObjectExpression":
      return evaluateObject(pass, node, scope);
    case "ArrayExpression":
      return evaluateArray(pass, node, scope);
    case "TemplateLiteral":
      if (node.expressions.length === 0) return { kind: "literal", value: writtenKey(node, true) };
      return pass.derive(node.expressions.map((part) => evaluate(pass, part, scope)));
    case "TaggedTemplateExpression":
      return pass.inspect([evaluate(pass, node.tag, scope), evaluate(pass, node.quasi, scope)]);
    case "SequenceExpression":
      return node.expressions.map((part) => evaluate(pass, part, scope)).at(-1) ?? NOTHING;
    case "YieldExpression": {
      const value = node.argument ? evaluate(pass, node.argument, scope) : NOTHING;
      const yielded = awaited(pass, node.delegate ? elementOf(pass, value) : value);
      pass.frame.yielded = join(pass.frame.yielded, yielded);
      return UNKNOWN;
    }
    case "ClassExpression":
      return evaluateClass(pass, node, scope);
    case "ImportExpression":
      return pass.inspect([evaluate(pass, node.source, scope)]);
    default:
      return evaluateOperator(pass, node, scope);
  }
}

function lookUp(pass: Pass, name: string, scope: Scope): Value {
  const variable = scope.find(name);
  if (variable?.constant) countUse(pass, variable.id, 1);
  if (variable) return variable.value;
  if (name === "undefined") return NOTHING;
  if (name === "eval") throw new RangeError("Code that is made at run time can change anything");
  if (FOLLOWED_GLOBALS.has(name)) return { kind: "global", name };
  // Any other global may be a function of the host, which can tell what tools there are.
  return name !== "globalThis" && name in globalThis ? UNKNOWN : EXTERNAL;
}

/** The left side of `?.` */
export function unlessMissing(pass: Pass, value: Value, isOptional: boolean): Value {
  return isOptional && value.kind === "missing" ? pass.derive([value]) : value;
}

export function memberOf(pass: Pass, object: Value, node: MemberExpression, scope: Scope): Value {
  return readKey(pass, object, node.property, node.computed, scope);
}

export function readKey(
  pass: Pass,
  object: Value,
  key: AnyNode,
  isComputed: boolean,
  scope: Scope,
): Value {
  const name = writtenKey(key, isComputed);
  if (name !== undefined) return readField(pass, object, name, key);
  const computed = evaluate(pass, key, scope);
  if (object.kind === "missing") return useMissing(pass, object);
  if (object.kind === "sdk" && computed.kind === "literal") {
    return readField(pass, loosen(object), String(computed.value), key);
  }
  const field = anyField(pass, object);
  // An entry of a table of functions may be one that is never picked.
  return has(field, "function") ? join(field, EXTERNAL) : field;
}

function evaluateObject(pass: Pass, node: ObjectExpression, scope: Scope): Value {
  const object = objectOf();
  for (const part of node.properties) {
    if (part.type === "SpreadElement") {
      spreadInto(pass, object, evaluate(pass, part.argument, scope), part);
      continue;
    }
    const name = writtenKey(part.key, part.computed);
    if (name === undefined) evaluate(pass, part.key, scope);
    const written = loosen(evaluate(pass, part.value, scope));
    const value = part.kind === "init" ? written : EXTERNAL;
    if (name === undefined) object.rest = join(object.rest, value);
    else object.fields.set(name, value);
  }
  return object;
}

function evaluateArray(pass: Pass, { elements }: ArrayExpression, scope: Scope): Value {
  pass.budget.spend(elements.length);
  const items = elements.map((element) => {
    if (element?.type !== "SpreadElement")
      return element ? evaluate(pass, element, scope) : NOTHING;
    return elementOf(pass, evaluate(pass, element.argument, scope), element.argument);
  });
  const isSpread = elements.some((element) => element?.type === "SpreadElement");
  return isSpread ? listOf(items.reduce(join, NOTHING)) : tupleOf(items);
}

/** Instances are not followed. Methods are walked with the functions that are never called. */
export function evaluateClass(pass: Pass, node: Class, outer: Scope): Value {
  const scope = new Scope(outer);
  if (node.id) declare(pass, node.id, scope).value = EXTERNAL;
  if (node.superClass) evaluate(pass, node.superClass, scope);
  pass.branch(true, () => {
    for (const member of node.body.body) {
      if (member.type === "StaticBlock") {
        executeBody(pass, member, new Scope(scope));
        continue;
      }
      const name = writtenKey(member.key, member.computed);
      if (name === undefined) evaluate(pass, member.key, scope);
      else pass.changes.fields.add(name);
      if (member.value) pass.inspect([evaluate(pass, member.value, scope)]);
    }
  });
  return EXTERNAL;
}
