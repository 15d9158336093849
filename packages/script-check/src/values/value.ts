// What the analysis knows of the value of an expression.
import type { Tool } from "@x/schema-to-dts";
import type { Family, Shape, ShapeReader } from "@x/schema-to-dts/shapes";
import type { CallExpression, Expression, Function as FunctionNode, Node } from "acorn";
import type { Budget } from "../budget.js";

export type Single =
  /**
   * `unknown` may be anything. So may `external`, but it comes from the script's input, its
   * constants or the catalog rather than from a tool, so a condition on it is a feature flag.
   */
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
  shape: Shape;
  /** The kinds of value that it can be, other than null. */
  families: readonly Family[];
  /** `sdk.server.tool().rows[]`, which also identifies it. */
  path: string;
  /** A stored value has no `callee`. */
  source: { callee?: Callee; reader: ShapeReader; budget: Budget; isLearned: boolean };
}

/** `sdk`, one of its servers, or a tool. */
export interface Handle {
  kind: "sdk";
  /** Whether the expression can be nothing else. Only then are calls through it checked. */
  isExact: boolean;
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

/** The error that a use of `sdk` would raise if its name or arguments turn out to be wrong. */
export interface Failure {
  /** Whether that failure would end the script. */
  isFatal: boolean;
  /** Whether the script handles it anywhere. */
  isExpected?: boolean;
}

export interface Variable {
  value: Value;
  /** Where it is declared, which identifies it across calls and passes. */
  id: object;
  /** The stretch of straight-line code that declared it. */
  region: number;
  /** What a `const` was set to. */
  constant?: Expression;
}

export class Scope {
  readonly parent: Scope | undefined;
  readonly variables = new Map<string, Variable>();

  constructor(parent?: Scope) {
    this.parent = parent;
  }

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }
}

/** A call as it stands in the source. */
export interface Site {
  node: CallExpression;
  scope: Scope;
}

export const UNKNOWN: Single = { kind: "unknown" };
export const EXTERNAL: Single = { kind: "external" };
/** `null`, `undefined`, or no value yet. */
export const NOTHING: Single = { kind: "nothing" };
