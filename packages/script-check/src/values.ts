// What the analysis knows of the value of an expression.
import type { Tool } from "@x/schema-to-dts";
import type { Function as FunctionNode, Node } from "acorn";
import type { SchemaReader } from "./schema-reader.js";
import type { Scope } from "./scope.js";
import type { Shape } from "./shape.js";

export type Single =
  /** `external` depends on the script's input, its constants or the catalog, not on tool data. */
  | { kind: "unknown" | "external" | "nothing" }
  | { kind: "literal"; value: unknown }
  | { kind: "global"; name: string }
  /** The outcome of reading a field that is not there. */
  | { kind: "absent"; key: string }
  | { kind: "promise"; value: Value; failures: ReadonlySet<Failure> }
  | { kind: "map"; element: Value }
  | Closure
  | List
  | OwnObject
  | Data
  | Handle
  | Missing;

export type Value = Single | { kind: "union"; members: Single[] };

export interface Closure {
  kind: "function";
  node: FunctionNode;
  scope: Scope;
}

/** An array or a set that the script made. */
export interface List {
  kind: "list";
  element: Value;
  /** By position, while that is known. */
  items?: Value[] | undefined;
}

export interface OwnObject {
  kind: "object";
  fields: Map<string, Value>;
  /** Values under computed keys. */
  rest: Value;
  /** What was spread into it, other than the script's own objects. */
  base: Value;
}

export interface Callee {
  server: string;
  tool: Tool;
  /** `sdk.server.tool` */
  label: string;
}

/** A tool's result or a part of it. */
export interface Data {
  kind: "data";
  shapes: readonly Shape[];
  types: number;
  /** `sdk.server.tool().rows[]`, which also identifies it. */
  path: string;
  source: { callee: Callee; reader: SchemaReader; isLearned: boolean };
}

/** `sdk`, one of its servers, or a tool. */
export interface Handle {
  kind: "sdk";
  /** Whether the expression can be nothing else. Only then are calls through it judged. */
  isFirm: boolean;
  server?: string;
  label: string;
  tool?: Tool;
  isRaw?: boolean;
}

/** A name that `sdk` or a server does not have. Reading it is harmless; using it throws. */
export interface Missing {
  kind: "missing";
  owner: Handle;
  name: string;
  node: Node;
}

/** A use of `sdk` that fails if something is wrong with it. */
export interface Failure {
  /** Whether that failure would end the script. */
  isFatal: boolean;
  /** Whether the script handles it anywhere. */
  isExpected?: boolean;
}

export const UNKNOWN: Single = { kind: "unknown" };
export const EXTERNAL: Single = { kind: "external" };
/** `null`, `undefined`, or no value yet. */
export const NOTHING: Single = { kind: "nothing" };

const MAX_MEMBERS = 12;

export const membersOf = (value: Value): readonly Single[] =>
  value.kind === "union" ? value.members : [value];

export const has = (value: Value, kind: Single["kind"]): boolean =>
  value.kind === "union"
    ? value.members.some((member) => member.kind === kind)
    : value.kind === kind;

export const listOf = (element: Value): List => ({ kind: "list", element });

export const tupleOf = (items: Value[]): List => ({
  kind: "list",
  element: items.reduce(join, NOTHING),
  items: items.map(loosen),
});

export const objectOf = (rest: Value = NOTHING, base: Value = NOTHING): OwnObject => ({
  kind: "object",
  fields: new Map(),
  rest,
  base,
});

/** For a value that is put where something else could take its place. */
export function loosen(value: Value): Value {
  if (value.kind === "missing") return EXTERNAL;
  return value.kind === "sdk" && value.isFirm ? { ...value, isFirm: false } : value;
}

function isSame(a: Single, b: Single): boolean {
  if (a.kind === "data" && b.kind === "data") return a.path === b.path;
  if (a.kind === "literal" && b.kind === "literal") return a.value === b.value;
  return a === b;
}

/** One value or the other. */
export function join(a: Value, b: Value): Value {
  if (a === NOTHING || a === b) return loosen(b);
  if (b === NOTHING) return loosen(a);
  const members = [...membersOf(loosen(a))];
  for (const member of membersOf(loosen(b))) {
    if (!members.some((other) => isSame(other, member))) members.push(member);
  }
  if (members.length > MAX_MEMBERS) return EXTERNAL;
  return members.length > 1 ? { kind: "union", members } : loosen(a);
}

/** What a place holds after `next` may have replaced `old`. A replaced function may never run. */
export function overwritten(old: Value, next: Value): Value {
  return join(old, has(old, "function") ? join(next, EXTERNAL) : next);
}

export function mapMembers(value: Value, change: (member: Single) => Value): Value {
  return value.kind === "union" ? value.members.map(change).reduce(join) : change(value);
}
