// The standard functions and methods through which types are followed.

import {
  has,
  join,
  listOf,
  mapMembers,
  membersOf,
  objectOf,
  overwritten,
} from "../values/operations.js";
import { dataContent } from "../values/tool-result.js";
import { EXTERNAL, NOTHING, type Site, UNKNOWN, type Value } from "../values/value.js";
import {
  addElement,
  anyField,
  compare,
  elementOf,
  entriesOf,
  noteKeyTest,
  noteTypeTest,
  writeField,
} from "./members.js";
import type { Pass } from "./pass.js";
import { promiseFunction, promiseMethod } from "./promises.js";
import { callByName } from "./sdk.js";
import { callLoad, callStore, noteGlobalWrite } from "./stored.js";

export const FOLLOWED_GLOBALS = new Set([
  "Array",
  "JSON",
  "Map",
  "Object",
  "Promise",
  "Set",
  "call_tool",
  "format",
  "load",
  "parse",
  "store",
  "structuredClone",
]);

export function callGlobal(pass: Pass, name: string, args: Value[], site?: Site): Value {
  const [first = NOTHING, second] = args;
  const derived = pass.inspect(args);
  switch (name) {
    case "call_tool":
      return site ? callByName(pass, args, site) : derived;
    case "store":
      return callStore(pass, first, second ?? NOTHING);
    case "load":
      return callLoad(pass, first);
    case "Object.values":
      return listOf(anyField(pass, first));
    case "Object.entries":
      return entriesOf(anyField(pass, first));
    case "Object.fromEntries":
      return objectOf(entryValue(pass, first));
    case "Object.groupBy":
    case "Map.groupBy": {
      forEach(pass, first, second);
      const group = listOf(elementOf(pass, first));
      return name === "Map.groupBy" ? { kind: "map", element: group } : objectOf(group);
    }
    case "Object.assign":
      if (site) noteGlobalWrite(pass, site.node.arguments[0], undefined, site.scope);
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
      noteKeyTest(pass, first, second ?? NOTHING);
      return derived;
    case "Array.isArray":
      noteTypeTest(pass, first);
      return derived;
    case "Array.from":
      return listOf(second ? forEach(pass, first, second) : elementOf(pass, first));
    case "JSON.parse": {
      if (first.kind === "promise" && site)
        pass.warnings.unawaited(first, "This parses", site.node);
      if (first.kind !== "data" || second) return derived;
      const { objects, arrays } = first.shape;
      const isParsed = objects.length + arrays.length > 0 && !first.families.includes("string");
      if (site && isParsed) {
        pass.warnings.add({ kind: "parsed", data: first, node: site.node });
      }
      return dataContent(first) ?? UNKNOWN;
    }
    default:
      if (/^(?:parse|format)\./.test(name) && first.kind === "promise" && site)
        pass.warnings.unawaited(first, `${name} is given`, site.node);
      if (name.startsWith("parse.") && first.kind === "data") {
        pass.warnings.dismissed.add(`${first.path} measured`);
        const isAll = second?.kind === "object" && second.fields.has("all");
        if (isAll || !second)
          return dataContent(first, isAll ? `${name}(text,{all:true})` : name) ?? UNKNOWN;
      }
      return promiseFunction(pass, name, first) ?? derived;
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
  const visit = () => pass.evaluator.call(pass, callback ?? NOTHING, [element, UNKNOWN, list]);
  return pass.branch(isOptionalList(list, element), visit);
}

const flattened = (pass: Pass, value: Value) =>
  mapMembers(value, (member) => {
    const isList =
      member.kind === "list" || (member.kind === "data" && member.families.includes("array"));
    return isList ? elementOf(pass, member) : member;
  });

/** A method of arrays, maps, sets or promises. Its name decides, even if the type of `on` is unknown. */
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
      const isFlag = pass.test(forEach(pass, on, first));
      // When a feature flag filters a list of functions, some of them may never be called.
      return listOf(isFlag && !has(element(), "data") ? join(element(), EXTERNAL) : element());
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
        pass.evaluator.call(pass, first, [
          carried ? start : join(start, UNKNOWN),
          element(),
          UNKNOWN,
          on,
        ]);
      return join(start, pass.branch(false, step));
    }
    case "sort":
    case "toSorted":
      pass.branch(false, () => pass.evaluator.call(pass, first, [element(), element()]));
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
      noteKeyTest(pass, on, first);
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
