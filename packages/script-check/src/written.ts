// Arguments as far as the source spells them out. This does not rest on inferred values, since a
// certain finding must hold whatever happens at run time.
import type { AnyNode, ObjectExpression, Property } from "acorn";
import { MORE_KEYS, UNKNOWN_PART } from "./arguments.js";
import type { Pass } from "./pass.js";
import type { Path } from "./problems.js";
import { isObject } from "./schema-reader.js";
import type { Scope } from "./scope.js";

/** The name after a dot or before a colon, or a literal in brackets. */
export function writtenKey(key: AnyNode, isComputed: boolean): string | undefined {
  if (key.type === "Identifier") return isComputed ? undefined : key.name;
  if (key.type === "TemplateLiteral" && key.expressions.length === 0) {
    return key.quasis[0]?.value.cooked ?? undefined;
  }
  return key.type === "Literal" && !key.regex && !key.bigint ? String(key.value) : undefined;
}

/** Takes back the uses of constants under `node`: a tool neither changes nor tests them. */
export function markAsArguments(pass: Pass, node: AnyNode | null | undefined, scope: Scope): void {
  if (node?.type === "Identifier") {
    const variable = scope.find(node.name);
    if (variable?.constant) countUse(pass, variable.id, -1);
  } else if (node?.type === "ObjectExpression") {
    for (const part of node.properties) {
      markAsArguments(pass, part.type === "Property" ? part.value : part.argument, scope);
    }
  } else if (node?.type === "ArrayExpression") {
    for (const element of node.elements) markAsArguments(pass, element, scope);
  }
}

export function countUse(pass: Pass, id: object, change: number): void {
  pass.otherUses.set(id, (pass.otherUses.get(id) ?? 0) + change);
}

/** Without `scope`, variables are not followed. */
export function writtenValue(pass: Pass, node: AnyNode | null, scope: Scope | undefined): unknown {
  pass.budget.spend();
  switch (node?.type) {
    case "Literal":
      return node.regex || node.bigint ? UNKNOWN_PART : node.value;
    case "TemplateLiteral":
      return writtenKey(node, true) ?? UNKNOWN_PART;
    case "UnaryExpression": {
      const operand = writtenValue(pass, node.argument, undefined);
      return node.operator === "-" && typeof operand === "number" ? -operand : UNKNOWN_PART;
    }
    case "ArrayExpression":
      if (node.elements.some((element) => element?.type === "SpreadElement")) return UNKNOWN_PART;
      return node.elements.map((element) => writtenValue(pass, element, scope));
    case "ObjectExpression":
      return writtenObject(pass, node, scope);
    case "Identifier": {
      const variable = scope?.find(node.name);
      if (scope && !variable && node.name === "undefined") return undefined;
      if (!variable?.constant || pass.otherUses.get(variable.id)) return UNKNOWN_PART;
      return writtenValue(pass, variable.constant, undefined);
    }
    default:
      return UNKNOWN_PART;
  }
}

function writtenObject(pass: Pass, node: ObjectExpression, scope: Scope | undefined): unknown {
  const object: Record<string | symbol, unknown> = Object.create(null);
  for (const part of node.properties) {
    const key = part.type === "Property" ? writtenKey(part.key, part.computed) : undefined;
    if (key === "toJSON" || key === "__proto__") return UNKNOWN_PART;
    // A getter can rewrite the object while it is being sent.
    if (part.type === "Property" && part.kind !== "init") return UNKNOWN_PART;
    if (part.type === "Property" && key !== undefined) {
      object[key] = writtenValue(pass, part.value, scope);
      continue;
    }
    const spread = part.type === "Property" ? undefined : writtenValue(pass, part.argument, scope);
    if (!isObject(spread) || MORE_KEYS in spread) {
      const earlier = Object.keys(object);
      pass.budget.spend(earlier.length);
      for (const name of earlier) object[name] = UNKNOWN_PART;
      object[MORE_KEYS] = true;
    }
    if (isObject(spread)) Object.assign(object, spread);
  }
  return object;
}

/** The innermost part of `node` that lies on `path`. */
export function nodeAt(node: AnyNode, [key, ...rest]: Path): AnyNode {
  if (node.type === "ArrayExpression" && typeof key === "number") {
    return nodeAt(node.elements[key] ?? node, rest);
  }
  if (node.type !== "ObjectExpression" || key === undefined) return node;
  const property = node.properties.findLast(
    (part): part is Property =>
      part.type === "Property" && writtenKey(part.key, part.computed) === key,
  );
  if (!property) return node;
  return rest.length > 0 ? nodeAt(property.value, rest) : property;
}
