import { asMap, isObject, type SchemaObject } from "../json-schema.js";
import { type Recursive, type Type, UNKNOWN } from "../types/type.js";
import type { Reader } from "./reader.js";
import { References } from "./references.js";

const MAX_ALIAS_CHAIN = 500;

/**
 * Reads each target of `$ref` once, and gives one that refers to itself a `Recursive` placeholder.
 *
 * Servers copy their recursive definitions into every tool. To declare them once, a definition is
 * assumed to be the one of the same name and keys in an earlier document. If its body turns out to
 * differ, `sharedWrongly` is set and the document must be read again without that assumption.
 */
export class Definitions {
  sharedWrongly = false;
  readonly #reader: Reader;
  readonly #references: References;
  readonly #share: boolean;
  /** Undefined while a schema is being read. */
  readonly #types = new Map<unknown, Type | undefined>();
  readonly #placeholders = new Map<unknown, Recursive>();

  constructor(reader: Reader, share: boolean) {
    this.#reader = reader;
    this.#references = new References(asMap(reader.root));
    this.#share = share;
    this.#types.set(reader.root, undefined);
  }

  read(holder: SchemaObject, ref: string, embedded: boolean): Type {
    const target = this.#references.resolve(holder, ref, embedded);
    if (target === undefined && this.#reader.mode === "lenient") return this.#reader.omitted();
    if (!isObject(target)) return this.#reader.read(target);
    if (this.#types.has(target))
      return this.#types.get(target) ?? this.#placeholderFor(target, ref);
    this.#types.set(target, undefined);
    const type = this.finish(target, this.#reader.read(target));
    this.#suggestName(type, target, ref);
    return type;
  }

  /** Records that `schema` reads as `body`, and returns the type to use for it. */
  finish(schema: unknown, body: Type): Type {
    const placeholder = this.#placeholders.get(schema);
    if (placeholder) {
      // `type A = A | string` says nothing, and does not compile.
      const target = isAliasOf(body, placeholder, new Set()) ? UNKNOWN : body;
      placeholder.target ??= target;
      if (placeholder.target !== target) this.sharedWrongly = true;
    }
    this.#types.set(schema, placeholder ?? body);
    return placeholder ?? body;
  }

  #placeholderFor(target: SchemaObject, ref: string): Recursive {
    let placeholder = this.#placeholders.get(target);
    if (!placeholder) {
      const label = `${ref} ${Object.keys(asMap(target.properties))}`;
      placeholder = this.#reader.table.recursive(this.#share ? label : undefined);
      this.#placeholders.set(target, placeholder);
      this.#suggestName(placeholder, target, ref);
    }
    return placeholder;
  }

  #suggestName(type: Type, target: SchemaObject, ref: string): void {
    const name = /(?:\$defs|definitions|schemas)\/([^/]+)$/.exec(ref)?.[1] ?? target.title;
    const { titles } = this.#reader.table;
    if (typeof name === "string" && !titles.has(type)) titles.set(type, name);
  }
}

/** Whether `type` leads to `placeholder` without passing through an object or array. */
function isAliasOf(type: Type | undefined, placeholder: Recursive, seen: Set<Type>): boolean {
  if (type === placeholder) return true;
  if (!type || seen.has(type) || type.family) return false;
  seen.add(type);
  // Giving up makes the type `unknown`, and keeps later walks along the same chain short.
  if (seen.size > MAX_ALIAS_CHAIN) return true;
  if (type.kind === "noted") return isAliasOf(type.type, placeholder, seen);
  if (type.kind === "recursive") return isAliasOf(type.target, placeholder, seen);
  return "members" in type && type.members.some((member) => isAliasOf(member, placeholder, seen));
}
