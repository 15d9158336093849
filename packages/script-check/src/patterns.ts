// Declaring, destructuring and assigning.
import type { Identifier, MemberExpression, ObjectPattern, Pattern } from "acorn";
import { evaluate, readKey } from "./expressions.js";
import { elementOf, readField, spreadInto, writeField } from "./members.js";
import type { Pass } from "./pass.js";
import type { Scope, Variable } from "./scope.js";
import {
  EXTERNAL,
  has,
  join,
  listOf,
  loosen,
  NOTHING,
  objectOf,
  overwritten,
  type Value,
} from "./values.js";
import { writtenKey } from "./written.js";

type Mode = "initialise" | "assign";

export function declare(pass: Pass, id: Identifier, scope: Scope): Variable {
  pass.budget.spend();
  const value = pass.changes.variables.get(id) ?? NOTHING;
  const variable = { value, id, region: pass.region };
  scope.variables.set(id.name, variable);
  return variable;
}

export function bind(pass: Pass, pattern: Pattern, value: Value, scope: Scope, mode: Mode): void {
  pass.enter();
  switch (pattern.type) {
    case "Identifier": {
      const variable = scope.find(pattern.name);
      if (variable) setVariable(pass, variable, value, mode);
      else pass.inspect([value]);
      break;
    }
    case "MemberExpression":
      assignMember(pass, evaluate(pass, pattern.object, scope), pattern, value, scope);
      break;
    case "AssignmentPattern": {
      pass.derive([value]);
      const fallback = pass.branch(value !== NOTHING, () => evaluate(pass, pattern.right, scope));
      const isGiven = value.kind === "sdk";
      bind(pass, pattern.left, isGiven ? value : join(value, fallback), scope, mode);
      break;
    }
    case "RestElement":
      bind(pass, pattern.argument, value, scope, mode);
      break;
    case "ArrayPattern": {
      pass.budget.spend(pattern.elements.length);
      const element = elementOf(pass, value, pattern);
      const isList = value.kind === "list" || (value.kind === "data" && element.kind === "data");
      for (const [index, part] of pattern.elements.entries()) {
        if (part?.type === "RestElement") bind(pass, part, listOf(element), scope, mode);
        else if (part) {
          bind(
            pass,
            part,
            isList ? readField(pass, value, `${index}`, part) : element,
            scope,
            mode,
          );
        }
      }
      break;
    }
    case "ObjectPattern":
      bindProperties(pass, pattern, value, scope, mode);
  }
  pass.leave();
}

function bindProperties(
  pass: Pass,
  pattern: ObjectPattern,
  value: Value,
  scope: Scope,
  mode: Mode,
) {
  for (const part of pattern.properties) {
    if (part.type === "Property") {
      bind(pass, part.value, readKey(pass, value, part.key, part.computed, scope), scope, mode);
    } else {
      const rest = objectOf();
      spreadInto(pass, rest, value, part);
      bind(pass, part, rest, scope, mode);
    }
  }
}

function setVariable(pass: Pass, variable: Variable, given: Value, mode: Mode): void {
  const { variables } = pass.changes;
  const elsewhere = variables.get(variable.id);
  if (mode === "initialise") {
    variable.value = elsewhere ? join(given, elsewhere) : given;
  } else if (variable.region === pass.region) {
    variables.set(variable.id, elsewhere ?? NOTHING);
    variable.value = join(given, elsewhere ?? NOTHING);
  } else {
    const value = pass.chosen(given);
    const replaced = has(variable.value, "function") ? EXTERNAL : NOTHING;
    variables.set(variable.id, join(join(elsewhere ?? NOTHING, replaced), value));
    variable.value = overwritten(variable.value, value);
  }
}

export function assignMember(
  pass: Pass,
  target: Value,
  node: MemberExpression,
  value: Value,
  scope: Scope,
): void {
  const name = writtenKey(node.property, node.computed);
  if (name === undefined) evaluate(pass, node.property, scope);
  writeField(pass, target, name, loosen(pass.chosen(value)));
}
