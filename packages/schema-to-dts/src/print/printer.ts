import {
  type Field,
  isAnyObject,
  type ObjectType,
  type Recursive,
  type Type,
  UNKNOWN,
  withoutNotes,
} from "../types/type.js";
import type { TypeTable } from "../types/type-table.js";
import { findFieldGroups, type Layout } from "./field-groups.js";
import {
  arrayCode,
  type Code,
  code,
  combinationCode,
  fieldsCode,
  indexType,
  inline,
  joinNotes,
  line,
  textCode,
} from "./syntax.js";
import { hintsFromFields, TypeNames } from "./type-names.js";
import { countUses } from "./uses.js";

/** In characters, which track tokens closely enough. */
const NAME_COST = 12;
const DECLARATION_COST = 24;

/** Prints types, and names those that recur or repeat often enough to pay for a name. */
export class Printer {
  readonly #table: TypeTable;
  readonly #names: TypeNames;
  readonly #namePrefixLength: number;
  readonly #layouts: Map<Type, Layout>;
  readonly #uses: readonly number[];
  readonly #recursive: boolean;
  /** By id. */
  readonly #printed: (Code | undefined)[];
  readonly #groupNames = new Map<readonly Field[], Code>();
  readonly #undeclared: [name: string, type: Recursive][] = [];
  #declarations: string[] = [];

  /** @param roots Every type that will be printed, once for each time it will be. */
  constructor(table: TypeTable, roots: readonly Type[], namePrefix: string) {
    this.#table = table;
    this.#names = new TypeNames(namePrefix);
    this.#namePrefixLength = namePrefix.length;
    const { uses, objects, recursive } = countUses(table, roots);
    this.#recursive = recursive;
    this.#layouts = findFieldGroups(table, objects);
    // A field that moves into a group is written once, however many objects have it.
    const groups = new Set<readonly Field[]>();
    for (const layout of this.#layouts.values()) {
      for (const group of layout.groups) {
        if (groups.has(group)) for (const { type } of group) (uses[type.id] as number)--;
        groups.add(group);
      }
    }
    this.#uses = uses;
    this.#printed = new Array(table.size);
  }

  readonly print = (type: Type, hint: string): Code => {
    this.#printed[type.id] ??= this.#printFirst(type, this.#table.titles.get(type) ?? hint);
    return this.#printed[type.id] as Code;
  };

  /** Declares `type` under a name of the caller's choice. */
  declare(name: string, type: Type): string {
    if (type.kind !== "recursive") return line(`type ${name}=`, this.print(type, ""));
    this.#printed[type.id] = code(name);
    return line(`type ${name}=`, this.print(type.target ?? UNKNOWN, ""));
  }

  /** The declarations of the names that have come into use since the last call. */
  takeDeclarations(): string[] {
    // Printing one may add more. A queue keeps a long chain of them off the stack.
    for (const [name, type] of this.#undeclared) this.#declarations.push(this.declare(name, type));
    this.#undeclared.length = 0;
    const declarations = this.#declarations;
    this.#declarations = [];
    return declarations;
  }

  #printFirst(type: Type, hint: string): Code {
    if (type.kind === "recursive") {
      const name = this.#names.claim([hint || "Node"]);
      this.#undeclared.push([name, type]);
      return code(name);
    }
    const body = this.#spellOut(type, hint);
    // The compiler can find a tuple inside a union circular, but never one that has its own name.
    if (this.#recursive && type.kind === "array" && type.prefix.length > 0 && type.depth > 1) {
      return this.#name(body, [hint]);
    }
    const uses = this.#uses[type.id] ?? 0;
    if (uses < 2) return body;
    const saving = (uses - 1) * (body.text.length + body.note.length);
    const cost = DECLARATION_COST + (uses + 1) * (NAME_COST + this.#namePrefixLength);
    return saving > cost && !isPlain(type) ? this.#name(body, hintsFor(type, hint)) : body;
  }

  #name(body: Code, hints: readonly string[]): Code {
    const name = this.#names.claim(hints);
    this.#declarations.push(line(`type ${name}=`, body));
    return code(name);
  }

  #spellOut(type: Exclude<Type, Recursive>, hint: string): Code {
    switch (type.kind) {
      case "keyword":
      case "literal":
        return code(type.text);
      case "noted": {
        const inner = this.print(type.type, hint);
        return code(inner.text, inner.operator, joinNotes(type.note, inner.note));
      }
      case "array":
        return arrayCode(type, hint, this.print);
      case "object":
        return this.#object(type, hint);
      case "json": {
        let content = this.print(type.content, hint);
        // Comments do not nest.
        const nests = content.note !== "" || /\n|\*\//.test(content.text);
        if (nests) content = this.#name(content, [`${hint}Json`]);
        return textCode(type, content.text);
      }
      default: {
        const members = type.members.map((member) => this.print(member, hint));
        return combinationCode(type.kind, members);
      }
    }
  }

  #object(type: ObjectType, hint: string): Code {
    const { fields, rest } = type;
    let signature: Code | undefined;
    if (rest) {
      const value = this.print(indexType(this.#table, fields, rest), hint);
      // `type A = Record<string, A>` does not compile, while the same with braces does.
      if (fields.length === 0 && (!this.#recursive || isPlain(rest))) {
        return code(`Record<string,${inline(value)}>`);
      }
      signature = code(`[key:string]:${value.text}`, "", value.note);
    }
    const layout = this.#layouts.get(type);
    if (!layout) return fieldsCode(fields, this.print, signature);
    // A group that is most of a record with an id is that record, and takes its name.
    const isRecord = (group: readonly Field[]) =>
      2 * group.length > fields.length && group.some(({ name }) => name === "id");
    const parts = layout.groups.map((group) =>
      this.#group(group, hint !== "" && isRecord(group) ? [hint] : []),
    );
    if (layout.fields.length > 0 || signature) {
      parts.push(fieldsCode(layout.fields, this.print, signature));
    }
    return parts.length === 1 ? (parts[0] as Code) : combinationCode("intersection", parts);
  }

  #group(fields: readonly Field[], hints: string[]): Code {
    let name = this.#groupNames.get(fields);
    if (!name) {
      name = this.#name(fieldsCode(fields, this.print), [...hints, ...hintsFromFields(fields)]);
      this.#groupNames.set(fields, name);
    }
    return name;
  }
}

/** Whether `type` is as general as `string[]|null`, which a name taken from one use would obscure. */
function isPlain(type: Type): boolean {
  if (type.depth > 2) return false;
  if (type.kind === "array") return type.prefix.length === 0 && isPlain(type.rest);
  return type.kind === "union" ? type.members.every(isPlain) : type.kind === "keyword";
}

function hintsFor(type: Type, hint: string): string[] {
  if (isAnyObject(type)) return ["Dict"];
  // Such as every `date-time`, whatever the field.
  if (type.kind === "noted" && /^[a-z-]{3,20}$/.test(type.note)) return [type.note, hint];
  const bare = withoutNotes(type);
  if (bare.kind !== "object") return [hint];
  if (bare.fields.length === 0) return [hint, `${hint}Map`];
  return hint === "" ? hintsFromFields(bare.fields) : [hint];
}
