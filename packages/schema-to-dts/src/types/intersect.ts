import {
  type ArrayType,
  alternativesOf,
  type Field,
  isAnyObject,
  NEVER,
  type ObjectType,
  type Type,
  UNKNOWN,
  withoutNotes,
} from "./type.js";
import type { TypeTable } from "./type-table.js";

/** The compiler multiplies out `(A|B)&(C|D)` and gives up on large products. */
const MAX_PRODUCT = 1024;
const MAX_STEPS = 200_000;
const CHARACTERS_PER_STEP = 8;

/** Works out the type of values that fit two types. Past its limits the answer is wider, never wrong. */
export class Intersector {
  readonly #table: TypeTable;
  #steps = 0;

  constructor(table: TypeTable) {
    this.#table = table;
  }

  intersect(a: Type, b: Type): Type {
    if (a === UNKNOWN || b === NEVER) return b;
    if (a === b || b === UNKNOWN || a === NEVER) return a;
    if (++this.#steps > MAX_STEPS) return this.#giveUp(a);
    if (a.kind === "noted") return this.#table.noted(this.intersect(a.type, b), this.#copy(a.note));
    if (b.kind === "noted") return this.#table.noted(this.intersect(a, b.type), this.#copy(b.note));
    // Whole, a union of one kind keeps its identity, and so its name.
    if (a.family && a.family === b.family && (a.kind === "keyword" || isAnyObject(a))) return b;
    if (a.kind === "union" || b.kind === "union") return this.#unions(a, b);
    if (a.family && b.family && a.family !== b.family) return NEVER;
    if (isAnyObject(b)) return a;
    if (isAnyObject(a)) return b;
    if (a.kind === "object" && b.kind === "object") return this.#objects(a, b);
    if (a.kind === "array" && b.kind === "array") return this.#arrays(a, b);
    if (a.kind === "literal" && b.kind === "literal") return NEVER;
    if (a.kind === "literal" || b.kind === "keyword") return a;
    if (b.kind === "literal" || a.kind === "keyword") return b;
    return a.kind === "json" ? a : this.#asWritten(a, b);
  }

  /** Text that a result repeats counts as work, or a long definition could be copied without end. */
  #copy(text: string): string {
    this.#steps += 1 + text.length / CHARACTERS_PER_STEP;
    return text;
  }

  #giveUp(wider: Type): Type {
    return this.#table.noted(wider, "omitted: further constraints");
  }

  #unions(a: Type, b: Type): Type {
    const left = alternativesOf(a);
    const right = alternativesOf(b);
    const results: Type[] = [];
    // Objects are not multiplied out, which would repeat the common fields in each alternative.
    const leftObjects = left.filter(isShape);
    const rightObjects = right.filter(isShape);
    const keepApart = leftObjects.length * rightObjects.length > 1;
    if (keepApart) {
      const common = this.#table.union(leftObjects);
      const variants = rightObjects.map((variant) => this.#withTypesFrom(common, variant));
      results.push(this.#asWritten(common, this.#table.union(variants)));
    }
    if (left.length * right.length > MAX_STEPS - this.#steps) return this.#giveUp(a);
    for (const x of left) {
      for (const y of right) {
        if (!(keepApart && isShape(x) && isShape(y))) results.push(this.intersect(x, y));
      }
    }
    return this.#table.union(results);
  }

  /** An alternative that only requires `id` reads better, and checks better, as `{id: number}`. */
  #withTypesFrom(common: Type, variant: Type): Type {
    if (common.kind !== "object" || variant.kind !== "object") return variant;
    this.#steps += common.fields.length;
    if (this.#steps > MAX_STEPS) return variant;
    const types = new Map(common.fields.map((field) => [field.name, withoutNotes(field.type)]));
    const fields = variant.fields.map((field) =>
      field.type === UNKNOWN
        ? this.#table.field(field.name, field.optional, types.get(field.name) ?? UNKNOWN)
        : field,
    );
    return this.#table.object(fields, variant.rest);
  }

  #asWritten(a: Type, b: Type): Type {
    if (breadth(a) > 1 && breadth(b) > 1 && breadth(a) * breadth(b) > MAX_PRODUCT)
      return this.#giveUp(a);
    const parts = [a, b].flatMap((type) => (type.kind === "intersection" ? type.members : [type]));
    this.#steps += parts.length;
    return this.#table.intersection([...new Set(parts)]);
  }

  #objects(a: ObjectType, b: ObjectType): Type {
    const fields = new Map<string, Field>(a.fields.map((field) => [this.#copy(field.name), field]));
    for (const field of b.fields) {
      const other = fields.get(this.#copy(field.name));
      const optional = field.optional && (other?.optional ?? true);
      const type = this.intersect(other?.type ?? UNKNOWN, field.type);
      fields.set(field.name, this.#table.field(field.name, optional, type));
    }
    const rest = a.rest && b.rest ? this.intersect(a.rest, b.rest) : (a.rest ?? b.rest);
    return this.#table.object([...fields.values()], rest);
  }

  #arrays(a: ArrayType, b: ArrayType): Type {
    const length = Math.max(a.prefix.length, b.prefix.length);
    const prefix = Array.from({ length }, (_, i) =>
      this.intersect(a.prefix[i] ?? a.rest, b.prefix[i] ?? b.rest),
    );
    const rest = this.intersect(a.rest, b.rest);
    return this.#table.array(rest, prefix, Math.max(a.required, b.required));
  }
}

function isShape(type: Type): boolean {
  return type.family === "object" && !isAnyObject(type);
}

const breadths = new WeakMap<Type, number>();

/** How many alternatives the compiler sees in `type`. */
function breadth(type: Type): number {
  if (type.kind === "noted") return breadth(type.type);
  if (type.kind !== "union" && type.kind !== "intersection") return 1;
  let total = breadths.get(type);
  if (total === undefined) {
    const each = type.members.map(breadth);
    total = type.kind === "union" ? each.reduce((x, y) => x + y) : each.reduce((x, y) => x * y);
    breadths.set(type, total);
  }
  return total;
}
