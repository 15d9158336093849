// The standard functions and methods through which types are followed.
import { call } from "./calls.js";
import { dataContent } from "./data.js";
import {
  addElement,
  anyField,
  askFor,
  compare,
  elementOf,
  entriesOf,
  examine,
  writeField,
} from "./members.js";
import type { Pass } from "./pass.js";
import {
  asynchronously,
  promiseAll,
  promiseAllSettled,
  promiseFirst,
  promiseMethod,
} from "./promises.js";
import { callByName, type Site } from "./sdk.js";
import { ARRAY, OBJECT, STRING } from "./shape.js";
import {
  EXTERNAL,
  has,
  join,
  listOf,
  mapMembers,
  membersOf,
  NOTHING,
  objectOf,
  overwritten,
  UNKNOWN,
  type Value,
} from "./values.js";

export const FOLLOWED_GLOBALS = new Set([
  "Array",
  "JSON",
  "Map",
  "Object",
  "Promise",
  "Set",
  "call_tool",
  "structuredClone",
]);

export function callGlobal(pass: Pass, name: string, args: Value[], site?: Site): Value {
  const [first = NOTHING, second] = args;
  const derived = pass.inspect(args);
  const groups = () => {
    forEach(pass, first, second);
    return listOf(elementOf(pass, first));
  };
  switch (name) {
    case "call_tool":
      return site ? callByName(pass, args, site) : derived;
    case "Promise.all":
      return promiseAll(pass, first);
    case "Promise.allSettled":
      return promiseAllSettled(pass, first);
    case "Promise.any":
    case "Promise.race":
      return promiseFirst(pass, first);
    case "Promise.resolve":
      return asynchronously(pass, () => first);
    case "Object.values":
      return listOf(anyField(pass, first));
    case "Object.entries":
      return entriesOf(anyField(pass, first));
    case "Object.fromEntries":
      return objectOf(entryValue(pass, first));
    case "Object.groupBy":
      return objectOf(groups());
    case "Map.groupBy":
      return { kind: "map", element: groups() };
    case "Object.assign":
      for (const source of args.slice(1)) assign(pass, first, source);
      return first;
    case "Object.defineProperty":
    case "Object.defineProperties":
      writeField(pass, first, undefined, UNKNOWN);
      return first;
    case "Object.freeze":
    case "structuredClone":
      return first;
    case "Object.hasOwn":
      askFor(pass, first, second ?? NOTHING);
      return derived;
    case "Array.isArray":
      examine(pass, first);
      return derived;
    case "Array.from":
      return listOf(second ? forEach(pass, first, second) : elementOf(pass, first));
    case "JSON.parse":
      if (first.kind === "promise" && site) pass.doubts.unawaited(first, "This parses", site.node);
      if (first.kind !== "data" || second) return derived;
      if (site && first.types & (OBJECT | ARRAY) && !(first.types & STRING)) {
        pass.doubts.add({ kind: "parsed", data: first, node: site.node });
      }
      return dataContent(pass, first) ?? UNKNOWN;
    default:
      return derived;
  }
}

export function construct(pass: Pass, callee: Value, args: Value[]): Value {
  const [first = NOTHING] = args;
  const derived = pass.inspect(args);
  if (callee.kind !== "global") return derived;
  if (callee.name === "Map") return { kind: "map", element: entryValue(pass, first) };
  return callee.name === "Set" ? listOf(elementOf(pass, first)) : derived;
}

function entryValue(pass: Pass, entries: Value): Value {
  return mapMembers(elementOf(pass, entries), (entry) =>
    entry === NOTHING
      ? NOTHING
      : (entry.kind === "list" && entry.items?.[1]) || pass.derive([entry]),
  );
}

function assign(pass: Pass, target: Value, source: Value): void {
  if (source.kind === "object") {
    pass.budget.spend(source.fields.size);
    for (const [name, value] of source.fields) writeField(pass, target, name, value);
    if (source.rest === NOTHING && source.base === NOTHING) return;
  }
  writeField(pass, target, undefined, pass.derive([source]));
}

/** Whether a loop over `list` may be meant to do nothing, as over `input.extras ?? []`. */
export function isOptionalList(list: Value, element: Value): boolean {
  return element === NOTHING || (list.kind === "union" && has(list, "external"));
}

function forEach(pass: Pass, list: Value, callback: Value | undefined): Value {
  const element = list.kind === "map" ? list.element : elementOf(pass, list);
  const visit = () => call(pass, callback ?? NOTHING, [element, UNKNOWN, list]);
  return pass.branch(isOptionalList(list, element), visit);
}

const flattened = (pass: Pass, value: Value) =>
  mapMembers(value, (member) => {
    const isList = member.kind === "list" || (member.kind === "data" && member.types & ARRAY);
    return isList ? elementOf(pass, member) : member;
  });

/** A receiver of unknown type is taken for what the method's name suggests. */
export function callMethod(pass: Pass, on: Value, name: string, args: Value[], site: Site): Value {
  const [first = NOTHING, second] = args;
  const derived = pass.inspect([on, ...args]);
  if (has(on, "object") || pass.changes.fields.has(name)) return derived;
  const element = () => elementOf(pass, on);
  switch (name) {
    case "then":
    case "catch":
    case "finally":
      return promiseMethod(pass, on, name, args);
    case "map":
      return listOf(forEach(pass, on, first));
    case "flatMap":
      return listOf(flattened(pass, forEach(pass, on, first)));
    case "filter": {
      const isSwitched = pass.test(forEach(pass, on, first));
      // A list of steps that a switch filters holds steps that may never run.
      return listOf(isSwitched && !has(element(), "data") ? join(element(), EXTERNAL) : element());
    }
    case "find":
    case "findLast":
      forEach(pass, on, first);
      return element();
    case "forEach":
    case "some":
    case "every":
    case "findIndex":
    case "findLastIndex":
      return pass.derive([on, forEach(pass, on, first)]);
    case "reduce":
    case "reduceRight": {
      const start = second ?? element();
      // After the first round the accumulator is whatever the callback returned.
      const carried = start.kind === "object" || start.kind === "list" || start.kind === "map";
      const step = () =>
        call(pass, first, [carried ? start : join(start, UNKNOWN), element(), UNKNOWN, on]);
      return join(start, pass.branch(false, step));
    }
    case "sort":
    case "toSorted":
      pass.branch(false, () => call(pass, first, [element(), element()]));
      if (name === "sort" && on.kind === "list") on.items = undefined;
      return listOf(element());
    case "reverse":
    case "splice":
      if (on.kind === "list")
        addElement(pass, on, overwritten(on.element, args.slice(2).reduce(join, NOTHING)));
      return listOf(element());
    case "slice":
    case "toReversed":
      return listOf(element());
    case "concat":
      return listOf(args.map((arg) => flattened(pass, arg)).reduce(join, element()));
    case "flat":
      return args.length === 0 ? listOf(flattened(pass, element())) : UNKNOWN;
    case "at":
      return element();
    case "pop":
    case "shift":
      if (on.kind === "list") addElement(pass, on, overwritten(on.element, NOTHING));
      return element();
    case "push":
    case "unshift":
    case "add":
    case "fill":
      addElement(pass, on, args.reduce(join, NOTHING));
      return UNKNOWN;
    case "set":
      addElement(pass, on, second ?? NOTHING);
      return on;
    case "get":
      return on.kind === "map" ? on.element : derived;
    case "values":
      return listOf(on.kind === "map" ? on.element : element());
    case "entries":
      return entriesOf(on.kind === "map" ? on.element : element());
    case "hasOwnProperty":
      askFor(pass, on, first);
      return derived;
    case "includes":
    case "has":
      if (on.kind !== "list") return derived;
      for (const choice of membersOf(on.element)) compare(pass, first, choice, site.node);
      return pass.derive([on.element, first]);
    default:
      return derived;
  }
}
