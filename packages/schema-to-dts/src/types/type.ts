/** The form between JSON Schema and text. Equal types are one object; see `TypeTable`. */
export type Type =
  Keyword | Literal | ArrayType | ObjectType | Combination | Noted | JsonText | Recursive;

/** The six kinds of JSON value. */
export const FAMILIES = ["string", "number", "boolean", "array", "object", "null"] as const;
export type Family = (typeof FAMILIES)[number];

interface Node {
  readonly id: number;
  /** Levels of nesting, not counting what lies behind a `Recursive`. */
  readonly depth: number;
  /** Set when all of the type's values are of one kind. */
  readonly family: Family | undefined;
}

export interface Keyword extends Node {
  readonly kind: "keyword";
  readonly text: string;
}

export interface Literal extends Node {
  readonly kind: "literal";
  readonly value: string | number | boolean;
  readonly text: string;
}

/** An array, or a tuple when it has a `prefix`, whose first `required` items must be present. */
export interface ArrayType extends Node {
  readonly kind: "array";
  readonly prefix: readonly Type[];
  readonly required: number;
  readonly rest: Type;
}

export interface Field {
  readonly id: number;
  readonly name: string;
  readonly optional: boolean;
  readonly type: Type;
}

export interface ObjectType extends Node {
  readonly kind: "object";
  readonly fields: readonly Field[];
  /** The type under other keys: `NEVER` when there can be none, undefined when nothing is said. */
  readonly rest: Type | undefined;
}

export interface Combination extends Node {
  readonly kind: "union" | "intersection";
  readonly members: readonly Type[];
}

/** A type with a comment. */
export interface Noted extends Node {
  readonly kind: "noted";
  readonly type: Type;
  readonly note: string;
}

/** A string that holds a value of the type `content`: as JSON, or for `reader` to get. */
export interface JsonText extends Node {
  readonly kind: "json";
  readonly content: Type;
  /** The call that a script makes, such as `parse.csv`. */
  readonly reader: string | undefined;
}

/** A type that refers to itself, and so must have a name. The only way a cycle can form. */
export interface Recursive extends Node {
  readonly kind: "recursive";
  target?: Type;
}

let keywords = 0;
function keyword(text: string, family?: Family): Keyword {
  return { kind: "keyword", id: keywords++, depth: 0, family, text };
}

export const UNKNOWN = keyword("unknown");
export const NEVER = keyword("never");
export const UNDEFINED = keyword("undefined");
export const FUNCTION = keyword("Function");
export const STRING = keyword("string", "string");
export const NUMBER = keyword("number", "number");
export const BOOLEAN = keyword("boolean", "boolean");
export const NULL = keyword("null", "null");
export const FIRST_FREE_ID = keywords;

export function withoutNotes(type: Type): Type {
  return type.kind === "noted" ? withoutNotes(type.type) : type;
}

export function alternativesOf(type: Type): readonly Type[] {
  return type.kind === "union" ? type.members : [type];
}

/** Whether `type` is an object of which nothing else is known. */
export function isAnyObject(type: Type): boolean {
  return type.kind === "object" && type.fields.length === 0 && type.rest === UNKNOWN;
}
