import { stringLiteral } from "../text.js";
import {
  BOOLEAN,
  type Family,
  FIRST_FREE_ID,
  type Field,
  NEVER,
  NULL,
  type Recursive,
  type Type,
  UNKNOWN,
  withoutNotes,
} from "./type.js";

const NO_PREFIX: readonly Type[] = [];
/** A larger union stays whole inside another, so that it can be shared instead of copied. */
const MAX_SPREAD = 6;

/** Makes types, each only once, so that a shape that repeats is found by identity. */
export class TypeTable {
  /** Names that schemas gave to their types, for use if a type comes to need one. */
  readonly titles = new Map<Type, string>();
  #nextId = FIRST_FREE_ID;
  readonly #made = new Map<string | number, Type | Field>();
  readonly #literals = new Map<unknown, Type>();
  readonly #texts = new Map<string, number>();

  /** One more than the highest id of a type or field. */
  get size(): number {
    return this.#nextId;
  }

  literal(value: string | number | boolean): Type {
    const known = this.#literals.get(value);
    if (known) return known;
    const text = typeof value === "string" ? stringLiteral(value) : String(value);
    const family = typeof value as Family;
    const type: Type = { kind: "literal", id: this.#nextId++, depth: 0, family, value, text };
    this.#literals.set(value, type);
    return type;
  }

  field(name: string, optional: boolean, type: Type): Field {
    // The remainder by 3 tells the keys of required fields, optional fields and notes apart.
    const key = this.#pair(name, type.id * 3 + (optional ? 2 : 1));
    return this.#intern(key, { id: 0, name, optional, type });
  }

  object(fields: readonly Field[], rest?: Type): Type {
    // TypeScript cannot say that an object with fields has no others.
    if (rest === NEVER && fields.length > 0) rest = undefined;
    if (fields.length === 0) rest ??= UNKNOWN;
    const key = `{${rest?.id ?? ""}${idsOf(fields)}`;
    const depth =
      fields.reduce((most, { type }) => Math.max(most, type.depth), rest?.depth ?? 0) + 1;
    return this.#intern(key, { kind: "object", id: 0, depth, family: "object", fields, rest });
  }

  array(rest: Type, prefix = NO_PREFIX, required = 0): Type {
    const key = `[${rest.id},${required}${idsOf(prefix)}`;
    const depth = Math.max(rest.depth, deepest(prefix)) + 1;
    const family = "array";
    return this.#intern(key, { kind: "array", id: 0, depth, family, prefix, required, rest });
  }

  noted(type: Type, note: string): Type {
    if (note === "" || type === NEVER || (type.kind === "noted" && type.note === note)) return type;
    const key = this.#pair(note, type.id * 3);
    const { depth, family } = type;
    return this.#intern(key, { kind: "noted", id: 0, depth: depth + 1, family, type, note });
  }

  jsonText(content: Type, reader?: string): Type {
    const key = `"${content.id}${reader ?? ""}`;
    const depth = content.depth + 1;
    return this.#intern(key, { kind: "json", id: 0, depth, family: "string", content, reader });
  }

  /** The recursive type filed under `label`, or a new one when there is no label. */
  recursive(label?: string): Recursive {
    const key = label === undefined ? `@${this.#nextId}` : `#${label}`;
    return this.#intern<Recursive>(key, { kind: "recursive", id: 0, depth: 0, family: undefined });
  }

  union(alternatives: readonly Type[]): Type {
    if (alternatives.length === 1) return alternatives[0] as Type;
    const key = `?${idsOf(alternatives)}`;
    const type = (this.#made.get(key) as Type | undefined) ?? this.#simplestUnion(alternatives);
    this.#made.set(key, type);
    return type;
  }

  #simplestUnion(alternatives: readonly Type[]): Type {
    const distinct = new Set<Type>();
    for (const type of alternatives) {
      if (type.kind === "union" && type.members.length <= MAX_SPREAD) {
        for (const member of type.members) distinct.add(member);
      } else if (type !== NEVER) distinct.add(type);
    }
    const nullable = distinct.delete(NULL);
    const members = distinct.size > 1 ? this.#withoutCovered(distinct) : [...distinct];
    const first = members[0];
    if (!first) return nullable ? NULL : NEVER;
    if (members.length === 1) {
      if (!nullable || isUnknown(first)) return first;
      // The comment on `T` in `T | null` is about the whole.
      if (first.kind === "noted") return this.noted(this.union([first.type, NULL]), first.note);
    }
    if (nullable) members.push(NULL);
    return this.#combine("union", members);
  }

  /** `A & B` as written. See `intersect` for the simplest type that means the same. */
  intersection(members: readonly Type[]): Type {
    return this.#combine("intersection", members);
  }

  /** Drops the members that another one includes, as `boolean` does `true`. */
  #withoutCovered(distinct: Set<Type>): Type[] {
    const members = [...distinct];
    if (members.some(isUnknown)) {
      const notes = members.flatMap((type) => (type.kind === "noted" ? [type.note] : []));
      return [this.noted(UNKNOWN, notes.join(" Or: "))];
    }
    const truths = members.filter(isBooleanLiteral).length;
    if (truths === 2 && !distinct.has(BOOLEAN)) members.push(BOOLEAN);
    // Other literals stay beside `string` or `number`: they tell a caller which values mean something.
    const covered = truths === 2 || distinct.has(BOOLEAN);
    return covered ? members.filter((type) => !isBooleanLiteral(type)) : members;
  }

  #combine(kind: "union" | "intersection", members: readonly Type[]): Type {
    const key = (kind === "union" ? "|" : "&") + idsOf(members);
    let family = members[0]?.family;
    if (!members.every((member) => member.family === family)) family = undefined;
    return this.#intern(key, { kind, id: 0, depth: deepest(members) + 1, family, members });
  }

  /** A number that no other text and id share (Cantor's pairing). Quicker as a key than joined text. */
  #pair(text: string, id: number): number {
    const textId = this.#texts.get(text) ?? this.#texts.size;
    if (textId === this.#texts.size) this.#texts.set(text, textId);
    return ((textId + id) * (textId + id + 1)) / 2 + id;
  }

  /** What is filed under `key`. If there is nothing, `candidate` gets an id and is filed there. */
  #intern<Made extends Type | Field>(key: string | number, candidate: Made & { id: number }): Made {
    const known = this.#made.get(key);
    if (known) return known as Made;
    candidate.id = this.#nextId++;
    this.#made.set(key, candidate);
    return candidate;
  }
}

function isUnknown(type: Type): boolean {
  return withoutNotes(type) === UNKNOWN;
}

function isBooleanLiteral(type: Type): boolean {
  return type.kind === "literal" && type.family === "boolean";
}

function idsOf(parts: readonly (Type | Field)[]): string {
  return parts.reduce((ids, { id }) => `${ids},${id}`, "");
}

function deepest(types: readonly Type[]): number {
  return types.reduce((most, { depth }) => Math.max(most, depth), 0);
}
