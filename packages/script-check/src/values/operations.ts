// Making, combining and taking apart the values of the analysis.
import {
  EXTERNAL,
  type Failure,
  type List,
  NOTHING,
  type OwnObject,
  type Single,
  type Value,
} from "./value.js";

const MAX_MEMBERS = 12;

export const membersOf = (value: Value): readonly Single[] =>
  value.kind === "union" ? value.members : [value];

export const has = (value: Value, kind: Single["kind"]): boolean =>
  value.kind === "union" ? value.members.some((one) => one.kind === kind) : value.kind === kind;

export const listOf = (element: Value): List => ({ kind: "list", element });

export const tupleOf = (items: Value[]): List => ({
  kind: "list",
  element: items.reduce(join, NOTHING),
  items: items.map(widen),
});

export const objectOf = (rest: Value = NOTHING, base: Value = NOTHING): OwnObject => ({
  kind: "object",
  fields: new Map(),
  rest,
  base,
});

export function promiseOf(value: Value, failures: Iterable<Failure> = []): Value {
  return { kind: "promise", value: widen(value), failures: new Set(failures) };
}

/**
 * Stops treating `value` as one exact server or tool, so that calls through it are not checked.
 * For a value that is stored where something else could later take its place.
 */
export function widen(value: Value): Value {
  if (value.kind === "missing") return EXTERNAL;
  return value.kind === "sdk" && value.isExact ? { ...value, isExact: false } : value;
}

function isSame(a: Single, b: Single): boolean {
  if (a.kind === "data" && b.kind === "data") return a.path === b.path;
  if (a.kind === "literal" && b.kind === "literal") return a.value === b.value;
  return a === b;
}

/** One value or the other. */
export function join(a: Value, b: Value): Value {
  if (a === NOTHING || a === b) return widen(b);
  if (b === NOTHING) return widen(a);
  const members = [...membersOf(widen(a))];
  for (const member of membersOf(widen(b))) {
    if (!members.some((other) => isSame(other, member))) members.push(member);
  }
  if (members.length > MAX_MEMBERS) return EXTERNAL;
  return members.length > 1 ? { kind: "union", members } : widen(a);
}

/** The value of a place after `next` may have replaced `old`, in which case `old` is never called. */
export function overwritten(old: Value, next: Value): Value {
  return join(old, has(old, "function") ? join(next, EXTERNAL) : next);
}

export function mapMembers(value: Value, change: (member: Single) => Value): Value {
  return value.kind === "union" ? value.members.map(change).reduce(join) : change(value);
}
