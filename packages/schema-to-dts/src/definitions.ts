import { asMap, isObject, type SchemaObject } from "./json-schema.js";
import type { SchemaReader } from "./read-schema.js";
import { References } from "./references.js";
import { type Recursive, type Type, UNKNOWN } from "./type.js";

const MAX_ALIAS_CHAIN = 500;

/**
 * Reads each target of `$ref` once, and ties the knot where one refers to itself.
 *
 * Servers copy their recursive definitions into every tool. To declare them once, a definition is
 * assumed to be the one of the same name and keys in an earlier document. If its body turns out to
 * differ, `mistaken` is set and the document must be read again without that assumption.
 */
export class Definitions {
  mistaken = false;
  readonly #reader: SchemaReader;
  readonly #references: References;
  readonly #share: boolean;
  /** Undefined while a schema is being read. */
  readonly #types = new Map<unknown, Type | undefined>();
  readonly #knots = new Map<unknown, Recursive>();

  constructor(reader: SchemaReader, root: SchemaObject, share: boolean) {
    this.#reader = reader;
    this.#references = new References(root);
    this.#share = share;
    this.#types.set(root, undefined);
  }

  read(holder: SchemaObject, ref: string, embedded: boolean): Type {
    const target = this.#references.resolve(holder, ref, embedded);
    if (!isObject(target)) return this.#reader.read(target);
    if (this.#types.has(target)) return this.#types.get(target) ?? this.#knotFor(target, ref);
    this.#types.set(target, undefined);
    const type = this.finish(target, this.#reader.read(target));
    this.#suggestName(type, target, ref);
    return type;
  }

  /** Records that `schema` reads as `body`, and returns the type to use for it. */
  finish(schema: unknown, body: Type): Type {
    const knot = this.#knots.get(schema);
    if (knot) {
      // `type A = A | string` says nothing, and does not compile.
      const target = standsFor(body, knot, new Set()) ? UNKNOWN : body;
      knot.target ??= target;
      if (knot.target !== target) this.mistaken = true;
    }
    this.#types.set(schema, knot ?? body);
    return knot ?? body;
  }

  #knotFor(target: SchemaObject, ref: string): Recursive {
    let knot = this.#knots.get(target);
    if (!knot) {
      const label = `${ref} ${Object.keys(asMap(target.properties))}`;
      knot = this.#reader.table.recursive(this.#share ? label : undefined);
      this.#knots.set(target, knot);
      this.#suggestName(knot, target, ref);
    }
    return knot;
  }

  #suggestName(type: Type, target: SchemaObject, ref: string): void {
    const name = /(?:\$defs|definitions|schemas)\/([^/]+)$/.exec(ref)?.[1] ?? target.title;
    const { titles } = this.#reader.table;
    if (typeof name === "string" && !titles.has(type)) titles.set(type, name);
  }
}

/** Whether `type` leads to `knot` without passing through an object or array. */
function standsFor(type: Type | undefined, knot: Recursive, seen: Set<Type>): boolean {
  if (type === knot) return true;
  if (!type || seen.has(type) || type.family) return false;
  seen.add(type);
  // Giving up makes the type `unknown`, and keeps later walks along the same chain short.
  if (seen.size > MAX_ALIAS_CHAIN) return true;
  if (type.kind === "noted") return standsFor(type.type, knot, seen);
  if (type.kind === "recursive") return standsFor(type.target, knot, seen);
  return "members" in type && type.members.some((member) => standsFor(member, knot, seen));
}
