import type { Budget } from "./budget.js";
import { ANY, ANY_TYPE, intersect, NULL, OPAQUE, type Shape, TYPE_BITS } from "./shape.js";

type Keywords = Readonly<Record<string, unknown>>;

const MAX_ALTERNATIVES = 128;
const MAX_DEPTH = 32;
const NOT_UNDERSTOOD: readonly Shape[] = [OPAQUE];
/** These can declare keys, in ways that are not followed. */
const OPENING_KEYWORDS = [
  "patternProperties",
  "propertyNames",
  "if",
  "dependentSchemas",
  "dependencies",
  "unevaluatedProperties",
  "$dynamicRef",
  "$recursiveRef",
];

export function isObject(value: unknown): value is Keywords {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const readers = new WeakMap<object, SchemaReader>();

/** Reads the schemas of one document as alternatives, each once. `oneOf` counts as `anyOf`. */
export class SchemaReader {
  readonly root: Keywords;
  readonly #shapes = new WeakMap<object, readonly Shape[]>();

  private constructor(root: Keywords) {
    this.root = root;
  }

  static of(root: Keywords): SchemaReader {
    const reader = readers.get(root) ?? new SchemaReader(root);
    readers.set(root, reader);
    return reader;
  }

  /** Never empty. */
  shapesOf(schema: unknown, budget: Budget, depth = 0): readonly Shape[] {
    if (!isObject(schema)) return NOT_UNDERSTOOD;
    let shapes = this.#shapes.get(schema);
    if (!shapes) {
      if (depth > MAX_DEPTH || this.#startsDocument(schema)) return NOT_UNDERSTOOD;
      shapes = this.#read(schema, budget, depth + 1);
      if (shapes.length === 0 || shapes.length > MAX_ALTERNATIVES) shapes = NOT_UNDERSTOOD;
      if (schema.nullable === true) shapes = [...shapes, { ...ANY, types: NULL }];
      this.#shapes.set(schema, shapes);
    }
    return shapes;
  }

  #read(schema: Keywords, budget: Budget, depth: number): readonly Shape[] {
    const read = (part: unknown) => {
      const shapes = this.shapesOf(part, budget, depth);
      budget.spend(shapes.length);
      return shapes;
    };
    const own = ownShape(schema);
    budget.spend(1 + sizeOf(own));
    if (schema.$ref !== undefined) {
      // Drafts disagree on whether keywords beside a reference count, so they never restrict.
      const addsKeys = own.properties.size > 0 || schema.allOf || schema.anyOf || schema.oneOf;
      return read(this.#resolve(schema.$ref)).map((shape) => ({
        ...shape,
        otherKeys: addsKeys ? "expected" : shape.otherKeys,
        hasDefault: shape.hasDefault || own.hasDefault,
      }));
    }
    const factors = Array.isArray(schema.allOf) ? schema.allOf.map(read) : [];
    for (const choices of [schema.anyOf, schema.oneOf]) {
      if (Array.isArray(choices)) factors.push(choices.flatMap(read));
    }
    let shapes = [own];
    for (const factor of factors) {
      if (shapes.length * factor.length > MAX_ALTERNATIVES) return NOT_UNDERSTOOD;
      shapes = shapes.flatMap((a) =>
        factor.map((b) => {
          budget.spend(1 + sizeOf(a) + sizeOf(b));
          return intersect(a, b);
        }),
      );
    }
    return shapes.filter(({ types }) => types !== 0);
  }

  /** References below an `$id` are relative to it. */
  #startsDocument(schema: unknown): boolean {
    return schema !== this.root && isObject(schema) && typeof schema.$id === "string";
  }

  #resolve(reference: unknown): unknown {
    if (typeof reference !== "string" || !/^#(?:\/|$)/.test(reference)) return undefined;
    if (reference.includes("%")) return undefined;
    let target: unknown = this.root;
    for (const segment of reference.split("/").slice(1)) {
      const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
      if (typeof target !== "object" || !target || !Object.hasOwn(target, key)) return undefined;
      target = (target as Keywords)[key];
      if (this.#startsDocument(target)) return undefined;
    }
    return target;
  }
}

const sizeOf = (shape: Shape) => shape.properties.size + shape.required.length;

function ownShape(schema: Keywords): Shape {
  const { type, properties, required, additionalProperties, prefixItems, items } = schema;
  let types = 0;
  for (const name of Array.isArray(type) ? type : [type]) types |= TYPE_BITS.get(name) ?? ANY_TYPE;
  const choices = Array.isArray(schema.enum) && schema.enum.length > 0 ? schema.enum : undefined;
  const isOpen = additionalProperties || OPENING_KEYWORDS.some((keyword) => schema[keyword]);
  const prefix = Array.isArray(items) ? items : prefixItems;
  return {
    types: types || ANY_TYPE,
    values: schema.const === undefined ? choices : [schema.const],
    properties: isObject(properties) ? new Map(Object.entries(properties)) : ANY.properties,
    required: Array.isArray(required) ? required.filter((key) => typeof key === "string") : [],
    rest: schema.patternProperties ? undefined : additionalProperties || undefined,
    otherKeys: isOpen ? "expected" : additionalProperties === false ? "refused" : "unstated",
    prefix: Array.isArray(prefix) ? prefix : ANY.prefix,
    items: Array.isArray(items) ? schema.additionalItems : items,
    content: schema.contentSchema,
    hasDefault: schema.default !== undefined,
  };
}
