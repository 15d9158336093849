import { stringLiteral } from "./text.js";
import {
  BOOLEAN,
  type Family,
  FIRST_FREE_ID,
  type Field,
  NEVER,
  NULL,
  type ObjectType,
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
  readonly #types = new Map<string, Type>();
  readonly #literals = new Map<unknown, Type>();
  readonly #texts = new Map<string, number>();
  readonly #fields = new Map<number, Field>();
  readonly #noted = new Map<number, Type>();

  /** One more than the highest id of a type or field. */
  get size(): number {
    return this.#nextId;
  }

  literal(value: string | number | boolean): Type {
    let type = this.#literals.get(value);
    if (!type) {
      const text = typeof value === "string" ? stringLiteral(value) : String(value);
      type = {
        kind: "literal",
        id: this.#nextId++,
        depth: 0,
        family: typeof value as Family,
        text,
      };
      this.#literals.set(value, type);
    }
    return type;
  }

  field(name: string, optional: boolean, type: Type): Field {
    const key = this.#pair(name, type.id * 2 + (optional ? 1 : 0));
    let field = this.#fields.get(key);
    if (!field) {
      field = { id: this.#nextId++, name, optional, type };
      this.#fields.set(key, field);
    }
    return field;
  }

  object(fields: readonly Field[], rest?: Type): ObjectType {
    // TypeScript cannot say that an object with fields has no others.
    if (rest === NEVER && fields.length > 0) rest = undefined;
    if (fields.length === 0) rest ??= UNKNOWN;
    let key = `{${rest ? rest.id : ""}`;
    let depth = rest ? rest.depth : 0;
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i] as Field;
      key += `,${field.id}`;
      if (field.type.depth > depth) depth = field.type.depth;
    }
    depth++;
    return (this.#types.get(key) ??
      this.#add(key, {
        kind: "object",
        id: this.#nextId++,
        depth,
        family: "object",
        fields,
        rest,
      })) as ObjectType;
  }

  array(rest: Type, prefix = NO_PREFIX, required = 0): Type {
    const key = `[${rest.id},${required}${idsOf(prefix)}`;
    return (
      this.#types.get(key) ??
      this.#add(key, {
        kind: "array",
        id: this.#nextId++,
        depth: Math.max(rest.depth, deepest(prefix)) + 1,
        family: "array",
        prefix,
        required,
        rest,
      })
    );
  }

  noted(type: Type, note: string): Type {
    if (note === "" || type === NEVER || (type.kind === "noted" && type.note === note)) return type;
    const key = this.#pair(note, type.id);
    let noted = this.#noted.get(key);
    if (!noted) {
      const { depth, family } = type;
      noted = { kind: "noted", id: this.#nextId++, depth: depth + 1, family, type, note };
      this.#noted.set(key, noted);
    }
    return noted;
  }

  jsonText(content: Type): Type {
    const key = `"${content.id}`;
    const depth = content.depth + 1;
    return (
      this.#types.get(key) ??
      this.#add(key, { kind: "json", id: this.#nextId++, depth, family: "string", content })
    );
  }

  /** The recursive type filed under `label`, or a new one when there is no label. */
  recursive(label?: string): Recursive {
    const key = label === undefined ? `@${this.#nextId}` : `#${label}`;
    return (this.#types.get(key) ??
      this.#add(key, {
        kind: "recursive",
        id: this.#nextId++,
        depth: 0,
        family: undefined,
        target: undefined,
      })) as Recursive;
  }

  union(alternatives: readonly Type[]): Type {
    if (alternatives.length === 1) return alternatives[0] as Type;
    const key = `?${idsOf(alternatives)}`;
    return this.#types.get(key) ?? this.#add(key, this.#simplestUnion(alternatives));
  }

  #simplestUnion(alternatives: readonly Type[]): Type {
    const distinct = new Set<Type>();
    for (let i = 0; i < alternatives.length; i++) {
      const type = alternatives[i] as Type;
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

  #withoutCovered(distinct: Set<Type>): Type[] {
    const members = [...distinct];
    if (members.some(isUnknown)) return [this.#unknownWithNotes(members)];
    const truths = members.filter(isBooleanLiteral).length;
    if (truths === 2 && !distinct.has(BOOLEAN)) members.push(BOOLEAN);
    // Other literals stay beside `string` or `number`: they tell a caller which values mean something.
    const covered = truths === 2 || distinct.has(BOOLEAN);
    return covered ? members.filter((type) => !isBooleanLiteral(type)) : members;
  }

  #unknownWithNotes(members: Type[]): Type {
    const notes = members.flatMap((type) => (type.kind === "noted" ? [type.note] : []));
    return this.noted(UNKNOWN, notes.join(" Or: "));
  }

  #combine(kind: "union" | "intersection", members: readonly Type[]): Type {
    const key = (kind === "union" ? "|" : "&") + idsOf(members);
    const known = this.#types.get(key);
    if (known) return known;
    let family = members[0]?.family;
    if (!members.every((member) => member.family === family)) family = undefined;
    return this.#add(key, {
      kind,
      id: this.#nextId++,
      depth: deepest(members) + 1,
      family,
      members,
    });
  }

  /** A number that no other text and id share (Cantor's pairing), to key a map without joining strings. */
  #pair(text: string, id: number): number {
    let textId = this.#texts.get(text);
    if (textId === undefined) {
      textId = this.#texts.size;
      this.#texts.set(text, textId);
    }
    return ((textId + id) * (textId + id + 1)) / 2 + id;
  }

  #add(key: string, type: Type): Type {
    this.#types.set(key, type);
    return type;
  }
}

function isUnknown(type: Type): boolean {
  return withoutNotes(type) === UNKNOWN;
}

function isBooleanLiteral(type: Type): boolean {
  return type.kind === "literal" && type.family === "boolean";
}

function idsOf(types: readonly Type[]): string {
  let ids = "";
  for (let i = 0; i < types.length; i++) ids += `,${(types[i] as Type).id}`;
  return ids;
}

function deepest(types: readonly Type[]): number {
  let depth = 0;
  for (let i = 0; i < types.length; i++) depth = Math.max(depth, (types[i] as Type).depth);
  return depth;
}
