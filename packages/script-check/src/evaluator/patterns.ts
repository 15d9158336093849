// Declaring, destructuring and assigning.
import type { Identifier, MemberExpression, Pattern } from "acorn";
import { staticKey } from "../syntax.js";
import { has, join, listOf, objectOf, overwritten, widen } from "../values/operations.js";
import { EXTERNAL, NOTHING, type Scope, type Value, type Variable } from "../values/value.js";
import { elementOf, readField, readKey, spreadInto, writeField } from "./members.js";
import type { Pass } from "./pass.js";
import { noteGlobalWrite } from "./stored.js";

type Mode = "initialise" | "assign";

export function declare(pass: Pass, id: Identifier, scope: Scope): Variable {
  pass.budget.spend();
  const value = pass.changes.variables.get(id) ?? NOTHING;
  const variable = { value, id, region: pass.region };
  scope.variables.set(id.name, variable);
  return variable;
}

export function bind(pass: Pass, pattern: Pattern, value: Value, scope: Scope, mode: Mode): void {
  pass.nested(() => bindNode(pass, pattern, value, scope, mode));
}

function bindNode(pass: Pass, pattern: Pattern, value: Value, scope: Scope, mode: Mode): void {
  switch (pattern.type) {
    case "Identifier": {
      const variable = scope.find(pattern.name);
      if (variable) setVariable(pass, variable, value, mode);
      else pass.inspect([value]);
      break;
    }
    case "MemberExpression":
      assignMember(pass, pass.evaluate(pattern.object, scope), pattern, value, scope);
      break;
    case "AssignmentPattern": {
      pass.derive([value]);
      const fallback = pass.branch(value !== NOTHING, () => pass.evaluate(pattern.right, scope));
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
        if (!part) continue;
        const isRest = part.type === "RestElement";
        const item = isList && !isRest ? readField(pass, value, `${index}`, part) : element;
        bind(pass, part, isRest ? listOf(item) : item, scope, mode);
      }
      break;
    }
    case "ObjectPattern":
      for (const part of pattern.properties) {
        if (part.type === "Property") {
          bind(pass, part.value, readKey(pass, value, part.key, part.computed, scope), scope, mode);
        } else bind(pass, part, spreadInto(pass, objectOf(), value, part), scope, mode);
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
    const value = pass.guarded(given);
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
  const name = staticKey(node.property, node.computed);
  if (name === undefined) pass.evaluate(node.property, scope);
  if (value.kind !== "function") noteGlobalWrite(pass, node.object, name, scope);
  writeField(pass, target, name, widen(pass.guarded(value)));
}
