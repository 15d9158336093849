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
  readonly #fields = new Map<string, Map<number, Field>>();
  readonly #notes = new Map<string, Map<Type, Type>>();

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
    let namesakes = this.#fields.get(name);
    if (!namesakes) {
      namesakes = new Map();
      this.#fields.set(name, namesakes);
    }
    const key = optional ? ~type.id : type.id;
    let field = namesakes.get(key);
    if (!field) {
      field = { id: this.#nextId++, name, optional, type };
      namesakes.set(key, field);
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
    let types = this.#notes.get(note);
    if (!types) {
      types = new Map();
      this.#notes.set(note, types);
    }
    let noted = types.get(type);
    if (!noted) {
      const { depth, family } = type;
      noted = { kind: "noted", id: this.#nextId++, depth: depth + 1, family, type, note };
      types.set(type, noted);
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
      if (!nullable || withoutNotes(first) === UNKNOWN) return first;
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
    const members: Type[] = [];
    const covered = new Set<Family | undefined>();
    let booleans = 0;
    for (const type of distinct) {
      if (withoutNotes(type) === UNKNOWN) return [this.#unknownWithNotes(distinct)];
      if (type.kind === "keyword") covered.add(type.family);
      else if (type.kind === "literal" && type.family === "boolean") booleans++;
    }
    if (booleans === 2) {
      covered.add("boolean");
      distinct.add(BOOLEAN);
    }
    // String literals beside `string` stay: they tell a caller which values mean something.
    covered.delete("string");
    for (const type of distinct) {
      if (type.kind !== "literal" || !covered.has(type.family)) members.push(type);
    }
    return members;
  }

  #unknownWithNotes(members: Set<Type>): Type {
    const notes = [...members].flatMap((type) => (type.kind === "noted" ? [type.note] : []));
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

  #add(key: string, type: Type): Type {
    this.#types.set(key, type);
    return type;
  }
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
