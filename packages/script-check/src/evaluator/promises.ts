// A promise carries the failures that would reject it, until it is awaited or they are handled.

import { join, listOf, mapMembers, objectOf, promiseOf, tupleOf } from "../values/operations.js";
import { NOTHING, UNKNOWN, type Value } from "../values/value.js";
import { elementOf } from "./members.js";
import { Frame, type Pass } from "./pass.js";

export function awaited(pass: Pass, value: Value): Value {
  return mapMembers(value, (member) => {
    if (member.kind !== "promise") return member;
    pass.raise(member.failures);
    return member.value;
  });
}

/** A promise of what `work` gives, which rejects with whatever it raises. */
export function asynchronously(pass: Pass, work: () => Value): Value {
  const { frame } = pass;
  pass.frame = new Frame();
  const value = awaited(pass, work());
  const { failures } = pass.frame;
  pass.frame = frame;
  return promiseOf(value, failures);
}

const handled = (pass: Pass, value: Value) => pass.branch(true, () => awaited(pass, value));

function mapList(pass: Pass, list: Value, change: (item: Value) => Value): Value {
  if (list.kind !== "list" || !list.items) return listOf(change(elementOf(pass, list)));
  pass.budget.spend(list.items.length);
  return tupleOf(list.items.map(change));
}

/** `Promise.all(list)` and the like. Undefined for any other name. */
export function promiseFunction(pass: Pass, name: string, list: Value): Value | undefined {
  switch (name) {
    case "Promise.all":
      return asynchronously(pass, () => mapList(pass, list, (item) => awaited(pass, item)));
    case "Promise.allSettled": {
      const outcome = (value: Value) => ({ ...objectOf(), fields: new Map([["value", value]]) });
      return promiseOf(mapList(pass, list, (item) => outcome(handled(pass, item))));
    }
    case "Promise.any":
    case "Promise.race":
      return promiseOf(handled(pass, elementOf(pass, list)));
    default:
      return name === "Promise.resolve" ? asynchronously(pass, () => list) : undefined;
  }
}

export function promiseMethod(pass: Pass, promise: Value, name: string, args: Value[]): Value {
  const [first = NOTHING, second] = args;
  const recover = (handler: Value) =>
    pass.branch(true, () => awaited(pass, pass.evaluator.call(pass, handler, [UNKNOWN])));
  return asynchronously(pass, () => {
    if (name === "finally") return promise;
    if (name === "catch") return join(handled(pass, promise), recover(first));
    if (!second) return pass.evaluator.call(pass, first, [awaited(pass, promise)]);
    const value = handled(pass, promise);
    return join(
      pass.branch(true, () => awaited(pass, pass.evaluator.call(pass, first, [value]))),
      recover(second),
    );
  });
}
