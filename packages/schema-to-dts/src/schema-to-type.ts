import type { JsonSchema } from "./json-schema.js";
import {
  arrayCode,
  type Code,
  code,
  combinationCode,
  fieldsCode,
  textCode,
} from "./print/syntax.js";
import { Notes } from "./read/notes.js";
import { readSchema } from "./read/read-schema.js";
import { type ObjectType, type Type, UNKNOWN } from "./types/type.js";
import { TypeTable } from "./types/type-table.js";

export interface SchemaToTypeOptions {
  /** In characters. Defaults to 1,000. */
  readonly maxLength?: number | undefined;
}

const CUT = code("…");

/**
 * A type on one line, for messages. Beyond `maxLength` the innermost parts go first, then the last
 * fields and alternatives. `…` marks each cut, and each place where the type recurs.
 */
export function schemaToType(schema: JsonSchema, options: SchemaToTypeOptions = {}): string {
  const { maxLength = 1000 } = options;
  if (!(maxLength >= 1)) throw new RangeError(`maxLength must be at least 1, not ${maxLength}`);
  const table = new TypeTable();
  const type = readSchema(schema, { table, notes: new Notes("none"), mode: "intended" });
  const attempt = (levels: number, width: number) => new Outline(maxLength, width).of(type, levels);
  return (
    attempt(MAX_LEVELS, Infinity) ??
    largestThatFits(MAX_LEVELS, (levels) => attempt(levels, Infinity)) ??
    largestThatFits(Math.min(maxLength, MAX_PARTS), (width) => attempt(1, width)) ??
    attempt(0, 1) ??
    CUT.text
  );
}

const MAX_LEVELS = 64;
/** Bounds the work when `maxLength` does not: shared parts can double the text at each level. */
const MAX_PARTS = 100_000;

function largestThatFits(most: number, attempt: (size: number) => string | undefined) {
  let best: string | undefined;
  for (let low = 1, high = Math.floor(most); low <= high; ) {
    const middle = (low + high) >> 1;
    const text = attempt(middle);
    if (text === undefined) high = middle - 1;
    else [best, low] = [text, middle + 1];
  }
  return best;
}

/** One try at printing a type with a given number of levels of objects, and of members in each. */
class Outline {
  readonly #maxLength: number;
  readonly #width: number;
  readonly #open = new Set<Type>();
  #partsLeft: number;

  constructor(maxLength: number, width: number) {
    this.#maxLength = maxLength;
    this.#width = width;
    this.#partsLeft = Math.min(maxLength * 2, MAX_PARTS);
  }

  of(type: Type, levels: number): string | undefined {
    const { text } = this.#print(type, levels);
    return this.#partsLeft >= 0 && text.length <= this.#maxLength ? text : undefined;
  }

  #print(type: Type, levels: number): Code {
    if (--this.#partsLeft < 0) return CUT;
    switch (type.kind) {
      case "keyword":
      case "literal":
        return code(type.text);
      case "noted":
        // Without docs, the only notes are those that mark an omission.
        return type.type === UNKNOWN ? CUT : this.#print(type.type, levels);
      case "json": {
        if (levels === 0) return code("string");
        return textCode(
          type,
          this.#print(type.content, levels).text.replaceAll("/* numeric */", "(numeric)"),
        );
      }
      case "recursive": {
        if (this.#open.has(type) || this.#open.size >= 8) return CUT;
        this.#open.add(type);
        const body = this.#print(type.target ?? UNKNOWN, levels);
        this.#open.delete(type);
        return body;
      }
      case "array":
        return arrayCode(type, "", (item) => this.#print(item, levels));
      case "object":
        return this.#object(type, levels);
      default: {
        const parts = type.members.slice(0, this.#width).map((each) => this.#print(each, levels));
        if (type.members.length > this.#width) parts.push(CUT);
        const distinct = new Map(parts.map((part) => [part.text, part]));
        return distinct.size === 1
          ? (parts[0] ?? CUT)
          : combinationCode(type.kind, [...distinct.values()]);
      }
    }
  }

  #object({ fields, rest }: ObjectType, levels: number): Code {
    const print = (type: Type) => this.#print(type, Math.max(0, levels - 1));
    if (fields.length === 0)
      return code(`Record<string,${this.#print(rest ?? UNKNOWN, levels).text}>`);
    // Even at the last level a tag stays, as it is what tells alternatives apart.
    const shown =
      levels > 0
        ? fields.slice(0, this.#width)
        : fields.filter((field) => field.type.kind === "literal").slice(0, 1);
    if (shown.length < fields.length) return fieldsCode(shown, print, CUT);
    return fieldsCode(shown, print, rest && code(`[key:string]:${print(rest).text}`));
  }
}
