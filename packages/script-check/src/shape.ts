export const NULL = 1;
export const BOOLEAN = 2;
export const NUMBER = 4;
export const STRING = 8;
export const ARRAY = 16;
export const OBJECT = 32;
export const ANY_TYPE = 63;

export const TYPE_BITS = new Map<unknown, number>([
  ["string", STRING],
  ["number", NUMBER],
  ["integer", NUMBER],
  ["boolean", BOOLEAN],
  ["array", ARRAY],
  ["object", OBJECT],
  ["null", NULL],
]);

export function typeBit(value: unknown): number {
  if (value === null || value === undefined) return NULL;
  return Array.isArray(value) ? ARRAY : (TYPE_BITS.get(typeof value) ?? ANY_TYPE);
}

/** "a string or an array" */
export function describeTypes(types: number): string {
  const names = [...TYPE_BITS].filter(([name, bit]) => types & bit && name !== "integer");
  return names
    .map(([name, bit]) => (bit === NULL ? "null" : `${bit >= ARRAY ? "an" : "a"} ${name}`))
    .join(" or ");
}

/**
 * One alternative of a schema, with its references and `allOf` folded in. It admits at least what
 * the schema admits. Members are schemas still, so that only the parts in use are ever read.
 */
export interface Shape {
  types: number;
  values: readonly unknown[] | undefined;
  properties: ReadonlyMap<string, unknown>;
  required: readonly string[];
  /** The schema of keys outside `properties`. */
  rest: unknown;
  /** What the schema says of keys outside `properties`. */
  otherKeys: "unstated" | "expected" | "refused";
  prefix: readonly unknown[];
  items: unknown;
  /** The schema of the JSON inside a string. */
  content: unknown;
  hasDefault: boolean;
}

export const ANY: Shape = {
  types: ANY_TYPE,
  values: undefined,
  properties: new Map(),
  required: [],
  rest: undefined,
  otherKeys: "unstated",
  prefix: [],
  items: undefined,
  content: undefined,
  hasDefault: false,
};

/** Stands for a schema that was not understood, and so may declare any key or default. */
export const OPAQUE: Shape = { ...ANY, otherKeys: "expected", hasDefault: true };

/** Whether a key outside `properties` is a surprise. */
export function isClosed({ otherKeys, properties }: Shape): boolean {
  return otherKeys === "refused" || (otherKeys === "unstated" && properties.size > 0);
}

const both = (a: unknown, b: unknown) =>
  a === undefined || b === undefined ? (a ?? b) : { allOf: [a, b] };

export function intersect(a: Shape, b: Shape): Shape {
  const properties = new Map(a.properties);
  for (const [key, schema] of b.properties) properties.set(key, both(properties.get(key), schema));
  const list = a.prefix.length > 0 || a.items !== undefined ? a : b;
  const stated = a.otherKeys === "unstated" ? b.otherKeys : a.otherKeys;
  return {
    types: a.types & b.types,
    values: b.values && b.values.length < (a.values?.length ?? Infinity) ? b.values : a.values,
    properties,
    required: [...new Set([...a.required, ...b.required])],
    rest: a.rest ?? b.rest,
    otherKeys: b.otherKeys === "expected" ? "expected" : stated,
    prefix: list.prefix,
    items: a.prefix.length + b.prefix.length === 0 ? both(a.items, b.items) : list.items,
    content: a.content ?? b.content,
    hasDefault: a.hasDefault || b.hasDefault,
  };
}
