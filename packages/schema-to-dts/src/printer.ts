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
} from "./syntax.js";
import { blockComment } from "./text.js";
import { type ObjectType, type Recursive, type Type, UNKNOWN } from "./type.js";
import { TypeNames, wordsOf } from "./type-names.js";
import type { TypeTable } from "./type-table.js";
import { countUses } from "./uses.js";

/** In characters: what a declaration costs beyond its name, and the least saving worth a look-up. */
const DECLARATION_COST = 24;

/** Prints types, and names those that recur or repeat often enough to pay for a name. */
export class Printer {
  readonly #table: TypeTable;
  readonly #names: TypeNames;
  readonly #layouts: Map<Type, Layout>;
  readonly #uses: Uint32Array;
  readonly #recursive: boolean;
  readonly #printed = new Map<Type, Code>();
  readonly #undeclared: [name: string, type: Recursive][] = [];
  #declarations: string[] = [];

  /** @param roots Every type that will be printed, once for each time it will be. */
  constructor(table: TypeTable, roots: readonly Type[], namePrefix: string) {
    this.#table = table;
    this.#names = new TypeNames(namePrefix);
    const { objects, recursive } = countUses(table, roots, new Map());
    this.#recursive = recursive;
    this.#layouts = findFieldGroups(table, objects);
    this.#uses = countUses(table, roots, this.#layouts).uses;
  }

  readonly print = (type: Type, hint: string): Code => {
    let printed = this.#printed.get(type);
    if (!printed) {
      printed = this.#printFirst(type, this.#table.titles.get(type) ?? hint);
      this.#printed.set(type, printed);
    }
    return printed;
  };

  /** Declares `type` under a name of the caller's choice. */
  declare(name: string, type: Type): string {
    if (type.kind !== "recursive") return line(`type ${name}=`, this.print(type, ""));
    this.#printed.set(type, code(name));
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
      const name = this.#names.claim(hint || "Node");
      this.#undeclared.push([name, type]);
      return code(name);
    }
    const body = this.#spellOut(type, hint);
    const uses = this.#uses[type.id] ?? 0;
    if (uses < 2 || type.kind === "keyword" || type.kind === "literal") return body;
    const length = body.text.length + body.note.length;
    if ((uses - 1) * length <= DECLARATION_COST) return body;
    const word = type.kind === "object" && type.fields.length === 0 ? "Dict" : hint;
    const nameLength = this.#names.spell(word).length + 4;
    if ((uses - 1) * length <= DECLARATION_COST + (uses + 1) * nameLength) return body;
    return this.#name(body, word);
  }

  #name(body: Code, ...hints: string[]): Code {
    const name = this.#names.claim(...hints);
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
        if (content.note !== "" || /\n|\*\//.test(content.text))
          content = this.#name(content, hint);
        return code(`string${blockComment(`JSON of ${content.text}`)}`);
      }
      default:
        return combinationCode(
          type.kind,
          type.members.map((member) => this.print(member, hint)),
        );
    }
  }

  #object(type: ObjectType, hint: string): Code {
    let signature: Code | undefined;
    if (type.rest || type.fields.length === 0) {
      const value = this.print(indexType(this.#table, type.fields, type.rest ?? UNKNOWN), hint);
      // `type A = Record<string, A>` does not compile, while the same with braces does.
      if (
        type.fields.length === 0 &&
        (!this.#recursive || (type.rest ?? UNKNOWN).kind === "keyword")
      ) {
        return code(`Record<string,${inline(value)}>`);
      }
      signature = code(`[key:string]:${value.text}`, "", value.note);
    }
    const layout = this.#layouts.get(type);
    if (!layout) return fieldsCode(type.fields, this.print, signature);
    const parts = layout.groups.map((group) => this.#group(group));
    if (layout.fields.length > 0 || signature) {
      parts.push(fieldsCode(layout.fields, this.print, signature));
    }
    return parts.length === 1 ? (parts[0] as Code) : combinationCode("intersection", parts);
  }

  readonly #groups = new Map<Layout["fields"], Code>();

  #group(fields: Layout["fields"]): Code {
    let name = this.#groups.get(fields);
    if (!name) {
      const [first = "", second = ""] = fields.slice(0, 2).map((field) => wordsOf(field.name)[0]);
      name = this.#name(fieldsCode(fields, this.print), first, first + second);
      this.#groups.set(fields, name);
    }
    return name;
  }
}
