// For programs that check values against the same reading of a schema that is printed.

import { HAS_DEFAULT, Notes, UNDECLARED } from "./read/notes.js";
import { readSchema } from "./read/read-schema.js";
import { Intersector } from "./types/intersect.js";
import {
  type ArrayType,
  FAMILIES,
  type Family,
  type Field,
  NEVER,
  type Type,
  UNKNOWN,
} from "./types/type.js";
import { TypeTable } from "./types/type-table.js";

export { isObject } from "./json-schema.js";
export { FAMILIES, type Family, type Type } from "./types/type.js";

/** The values that a type admits, sorted by kind. Its parts are types, for `shapeOf` to open. */
export interface Shape {
  /** The kinds of value that are admitted, not counting `values`. */
  readonly families: readonly Family[];
  /** The strings, numbers and booleans that are listed one by one. */
  readonly values: readonly unknown[];
  readonly objects: readonly ObjectShape[];
  readonly arrays: readonly ArrayType[];
  /** The types of the data that a string can hold. */
  readonly contents: readonly Type[];
  /** The calls that get those out of the string, such as `JSON.parse` and `parse.csv`. */
  readonly readers: readonly string[];
  /** Also true if a part of the schema was not understood, since that part may give one. */
  readonly hasDefault: boolean;
}

export interface ObjectShape {
  readonly properties: ReadonlyMap<string, Type>;
  readonly required: readonly string[];
  /** The type under keys outside `properties`, or undefined if no other key is expected. */
  readonly rest: Type | undefined;
}

/** Counts work. It may throw to end it. */
interface Meter {
  spend(steps: number): void;
}

const MAX_ALTERNATIVES = 128;
const ANY = { families: FAMILIES, values: [], objects: [], arrays: [], contents: [], readers: [] };
const readers = {
  intended: new WeakMap<object, ShapeReader>(),
  lenient: new WeakMap<object, ShapeReader>(),
};

/** One schema, read once and opened a level at a time. */
export class ShapeReader {
  readonly root: Type;
  readonly #table = new TypeTable();
  readonly #intersector = new Intersector(this.#table);
  readonly #shapes = new Map<Type, Shape>();

  private constructor(schema: object, mode: keyof typeof readers) {
    this.root = readSchema(schema, { table: this.#table, notes: new Notes("none"), mode });
  }

  /** Remembered for each schema object, so do not change it afterwards. */
  static of(schema: object, mode: keyof typeof readers, meter: Meter): ShapeReader {
    let reader = readers[mode].get(schema);
    if (!reader) {
      reader = new ShapeReader(schema, mode);
      readers[mode].set(schema, reader);
      meter.spend(reader.#table.size >> 2);
    }
    return reader;
  }

  /** The shape of a value that has any one of `types`. */
  shapeOf(types: readonly Type[], meter: Meter): Shape {
    const type = this.#table.union(types);
    let shape = this.#shapes.get(type);
    if (!shape) {
      const notes = new Set<string>();
      shape = toShape(this.#alternatives(type, notes, meter), notes, meter);
      this.#shapes.set(type, shape);
    }
    return shape;
  }

  /** Takes unions, intersections and names apart, and adds the notes on them to `notes`. */
  #alternatives(type: Type, notes: Set<string>, meter: Meter): Type[] {
    const found: Type[] = [];
    const pending = new Set([type]);
    for (const each of pending) {
      if (each.kind === "noted") {
        notes.add(each.note);
        pending.add(each.type);
      } else if (each.kind === "recursive") pending.add(each.target ?? UNKNOWN);
      else if (each.kind === "union") for (const member of each.members) pending.add(member);
      else if (each.kind === "intersection") {
        const factors = each.members.map((member) => this.#alternatives(member, notes, meter));
        for (const product of this.#multiply(factors, meter)) pending.add(product);
      } else if (each !== NEVER) found.push(each);
    }
    meter.spend(1 + (pending.size >> 4));
    return found;
  }

  /** Turns `(A|B)&C` into `A&C` and `B&C`. */
  #multiply(factors: Type[][], meter: Meter): Type[] {
    return factors.reduce((left, right) => {
      if (left.length * right.length > MAX_ALTERNATIVES)
        return [this.#table.noted(UNKNOWN, "omitted")];
      meter.spend(left.length * right.length);
      return left.flatMap((a) => right.map((b) => this.#intersector.intersect(a, b)));
    });
  }
}

function toShape(types: Type[], notes: Set<string>, meter: Meter): Shape {
  const objects = types.filter((type) => type.kind === "object");
  const arrays = types.filter((type) => type.kind === "array");
  // A schema that nothing fits is taken for a mistake.
  const isUnusable = types.length === 0 || objects.length + arrays.length > MAX_ALTERNATIVES;
  // Read without docs, a schema has no other notes than those that mark something as left out.
  const isPartial =
    isUnusable || [...notes].some((note) => note !== HAS_DEFAULT && note !== UNDECLARED);
  const hasDefault = isPartial || notes.has(HAS_DEFAULT);
  if (isUnusable || types.includes(UNKNOWN)) return { ...ANY, hasDefault };
  for (const { fields } of objects) meter.spend(fields.length);
  const families = new Set(types.map(({ kind, family }) => kind !== "literal" && family));
  return {
    families: FAMILIES.filter((family) => families.has(family)),
    values: types.flatMap((type) => (type.kind === "literal" ? [type.value] : [])),
    objects: objects.map(({ fields, rest }) => toObjectShape(fields, isPartial ? UNKNOWN : rest)),
    arrays,
    contents: types.flatMap((type) => (type.kind === "json" ? [type.content] : [])),
    readers: types.flatMap((type) => (type.kind === "json" ? (type.reader ?? "JSON.parse") : [])),
    hasDefault,
  };
}

function toObjectShape(fields: readonly Field[], rest: Type | undefined): ObjectShape {
  const declared = fields.filter(({ type }) => !isUndeclared(type));
  // Where a schema says which keys there are, a required key outside them is usually a left-over.
  const listsKeys = declared.length > 0 || rest !== undefined;
  return {
    properties: new Map(declared.map(({ name, type }) => [name, type])),
    required: (listsKeys ? declared : fields).filter((one) => !one.optional).map((one) => one.name),
    rest: listsKeys ? (rest === NEVER ? undefined : rest) : UNKNOWN,
  };
}

function isUndeclared(type: Type): boolean {
  return type.kind === "noted" && type.note === UNDECLARED && type.type === UNKNOWN;
}
