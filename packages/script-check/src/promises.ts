// A promise carries the failures that would reject it, until it is awaited or they are handled.
import { call } from "./calls.js";
import { elementOf } from "./members.js";
import { Frame, type Pass } from "./pass.js";
import {
  type Failure,
  join,
  listOf,
  loosen,
  mapMembers,
  NOTHING,
  objectOf,
  tupleOf,
  UNKNOWN,
  type Value,
} from "./values.js";

export function promiseOf(value: Value, failures: Iterable<Failure>): Value {
  return { kind: "promise", value: loosen(value), failures: new Set(failures) };
}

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

export function promiseAll(pass: Pass, list: Value): Value {
  return asynchronously(pass, () => mapList(pass, list, (item) => awaited(pass, item)));
}

export function promiseAllSettled(pass: Pass, list: Value): Value {
  const outcomes = mapList(pass, list, (item) => {
    const outcome = objectOf();
    outcome.fields.set("value", handled(pass, item));
    return outcome;
  });
  return promiseOf(outcomes, []);
}

export function promiseFirst(pass: Pass, list: Value): Value {
  return promiseOf(handled(pass, elementOf(pass, list)), []);
}

export function promiseMethod(pass: Pass, promise: Value, name: string, args: Value[]): Value {
  const [first = NOTHING, second] = args;
  const recover = (handler: Value) =>
    pass.branch(true, () => awaited(pass, call(pass, handler, [UNKNOWN])));
  return asynchronously(pass, () => {
    if (name === "finally") return promise;
    if (name === "catch") return join(handled(pass, promise), recover(first));
    if (!second) return call(pass, first, [awaited(pass, promise)]);
    const value = handled(pass, promise);
    return join(
      pass.branch(true, () => awaited(pass, call(pass, first, [value]))),
      recover(second),
    );
  });
}
