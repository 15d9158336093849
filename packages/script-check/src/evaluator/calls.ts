import type { CallExpression, Expression, Function as FunctionNode, SpreadElement } from "acorn";
import { boundNames, staticKey } from "../syntax.js";
import { has, join, listOf, mapMembers, membersOf, widen } from "../values/operations.js";
import {
  type Closure,
  EXTERNAL,
  NOTHING,
  Scope,
  type Site,
  UNKNOWN,
  type Value,
} from "../values/value.js";
import { callGlobal, callMethod } from "./builtins.js";
import { elementOf, readKey, unlessMissing } from "./members.js";
import { Frame, type Pass } from "./pass.js";
import { bind, declare } from "./patterns.js";
import { asynchronously } from "./promises.js";
import { callTool, SDK, useMissing } from "./sdk.js";

/** A function is walked anew for each call, which nested helpers would multiply without end. */
const MAX_WALKS_PER_FUNCTION = 24;
const PARAMETERS_AFTER_SPREAD = 8;

export function closureOf(pass: Pass, node: FunctionNode, scope: Scope): Closure {
  const closure: Closure = { kind: "function", node, scope };
  pass.closures.push(closure);
  return closure;
}

export function evaluateArguments(
  pass: Pass,
  nodes: (Expression | SpreadElement)[],
  scope: Scope,
): Value[] {
  const args: Value[] = [];
  let spread: Value | undefined;
  for (const node of nodes) {
    if (node.type === "SpreadElement") {
      spread = join(spread ?? NOTHING, elementOf(pass, pass.evaluate(node.argument, scope), node));
    } else if (spread) spread = join(spread, pass.evaluate(node, scope));
    else args.push(pass.evaluate(node, scope));
  }
  return spread ? args.concat(Array(PARAMETERS_AFTER_SPREAD).fill(spread)) : args;
}

export function evaluateCall(pass: Pass, node: CallExpression, scope: Scope): Value {
  const { callee: target } = node;
  const site = { node, scope };
  let receiver: Value = NOTHING;
  let name: string | undefined;
  let callee: Value;
  if (target.type === "MemberExpression") {
    receiver = unlessMissing(pass, pass.evaluate(target.object, scope), target.optional);
    name = staticKey(target.property, target.computed);
    callee = readKey(pass, receiver, target.property, target.computed, scope);
  } else callee = pass.evaluate(target, scope);
  callee = unlessMissing(pass, callee, node.optional);

  const isOptional = node.optional || (target.type === "MemberExpression" && target.optional);
  const args =
    isOptional && has(callee, "external")
      ? pass.branch(true, () => evaluateArguments(pass, node.arguments, scope))
      : evaluateArguments(pass, node.arguments, scope);
  if (receiver.kind === "missing") return UNKNOWN;
  if (node.optional) pass.test(callee);
  const isOwn = has(callee, "function") || has(callee, "global") || has(callee, "missing");
  if (name === undefined || isOwn || has(receiver, "sdk") || has(callee, "sdk")) {
    return call(pass, callee, args, site);
  }
  const result = callMethod(pass, receiver, name, args, site);
  return callee.kind === "absent" ? callee : result;
}

export function call(pass: Pass, callee: Value, args: Value[], site?: Site): Value {
  const callOne = (member: Value): Value => {
    switch (member.kind) {
      case "function":
        return invoke(pass, member, args);
      case "sdk":
        return callTool(pass, member, site);
      case "missing":
        return useMissing(pass, member);
      case "global":
        return callGlobal(pass, member.name, args, site);
      default:
        return pass.derive([member, ...args]);
    }
  };
  if (callee.kind !== "union") return callOne(callee);
  const functions = membersOf(callee).filter(({ kind }) => kind === "function");
  const isChoice = functions.length > 1 || has(callee, "external");
  return pass.branch(isChoice, () => mapMembers(callee, callOne));
}

/** Calls one of the script's functions. Parameters beyond `args` get `others`. */
export function invoke(
  pass: Pass,
  closure: Closure,
  args: Value[],
  others: Value = NOTHING,
): Value {
  const { node } = closure;
  const count = pass.callCounts.get(node) ?? 0;
  if (pass.running.has(node)) return pass.inspect([UNKNOWN, ...args]);
  if (count >= MAX_WALKS_PER_FUNCTION) return join(pass.inspect(args), EXTERNAL);
  pass.callCounts.set(node, count + 1);
  pass.running.add(node);
  const walk = () => pass.branch(node.generator, () => walkFunction(pass, closure, args, others));
  const result = node.async && !node.generator ? asynchronously(pass, walk) : walk();
  pass.running.delete(node);
  return result;
}

function walkFunction(pass: Pass, closure: Closure, args: Value[], others: Value): Value {
  const { node } = closure;
  const { frame: caller, toleratesFailure } = pass;
  const frame = new Frame();
  pass.frame = frame;
  const scope = new Scope(closure.scope);
  if (node.id && node.type === "FunctionExpression") declare(pass, node.id, scope).value = closure;
  for (const id of node.params.flatMap(boundNames)) declare(pass, id, scope);
  for (const [index, parameter] of node.params.entries()) {
    const isRest = parameter.type === "RestElement";
    const given = isRest ? listOf(args.slice(index).reduce(join, others)) : (args[index] ?? others);
    // A helper may be passed a different server or tool in each call, but there is only one `sdk`.
    const value = given === SDK ? given : widen(given);
    bind(pass, parameter, value, scope, "initialise");
  }
  if (node.body.type === "BlockStatement") pass.evaluator.executeBody(pass, node.body, scope);
  else frame.returned = join(NOTHING, pass.evaluate(node.body, scope));
  pass.frame = caller;
  pass.toleratesFailure = toleratesFailure;
  pass.raise(frame.failures);
  return node.generator ? listOf(frame.yielded) : frame.returned;
}
