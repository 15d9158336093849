// What lasts from one script to the next: values given to `store`, and nothing on `globalThis`.
import type { AnyNode } from "acorn";
import { join } from "../values/operations.js";
import { storedValueOf } from "../values/tool-result.js";
import { EXTERNAL, NOTHING, type Scope, UNKNOWN, type Value } from "../values/value.js";
import type { Pass } from "./pass.js";

const nameIn = (value: Value) =>
  value.kind === "literal" && typeof value.value === "string" ? value.value : undefined;

/** The script's own values change on their way to JSON, so only tool data keeps its type. */
export function callStore(pass: Pass, given: Value, value: Value): Value {
  const name = nameIn(given);
  const earlier = pass.stored.get(name) ?? NOTHING;
  pass.stored.set(name, join(earlier, value.kind === "data" ? value : UNKNOWN));
  return NOTHING;
}

export function callLoad(pass: Pass, given: Value): Value {
  const name = nameIn(given);
  // A store under a computed name may have replaced any value.
  if (name === undefined || pass.stored.has(undefined)) return EXTERNAL;
  return pass.stored.get(name) ?? storedValueOf(name, pass.catalog, pass.budget) ?? EXTERNAL;
}

/** Notes an assignment to a field of `target`, if that is `globalThis` and the host has `store`. */
export function noteGlobalWrite(
  pass: Pass,
  target: AnyNode | undefined,
  name: string | undefined,
  scope: Scope,
): void {
  const isGlobal = target?.type === "Identifier" && target.name === "globalThis";
  if (isGlobal && pass.catalog.stored && !scope.find("globalThis"))
    pass.warnings.globalWrite(name, target);
}
