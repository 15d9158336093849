import type { Field } from "../types/type.js";

/** Names that declarations use themselves, or that a reader would take for the global ones. */
const RESERVED = "F Promise Record Function Array Object String Number Boolean".split(" ");
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const MAX_WORDS = 4;

/** Hands out distinct type names. They hold only ASCII letters and digits after the prefix. */
export class TypeNames {
  readonly #prefix: string;
  readonly #taken: Set<string>;
  readonly #repeats = new Map<string, number>();

  constructor(prefix: string) {
    this.#prefix = prefix;
    this.#taken = new Set([prefix, ...RESERVED]);
  }

  /** The first free name among `hints`, else the first with a number. */
  claim(hints: readonly string[]): string {
    let stem: string | undefined;
    for (const hint of hints) {
      const name = this.#prefix + (wordsOf(hint).slice(0, MAX_WORDS).join("") || "Type");
      stem ??= name;
      if (this.#taken.has(name)) continue;
      this.#taken.add(name);
      return name;
    }
    stem ??= `${this.#prefix}Type`;
    const count = (this.#repeats.get(stem) ?? 1) + 1;
    this.#repeats.set(stem, count);
    return stem + count;
  }
}

/** Hints for a set of fields that has no name of its own, shortest first. */
export function hintsFromFields(fields: readonly Field[]): string[] {
  const [first = "", ...others] = fields.slice(0, 4).map((field) => wordsOf(field.name)[0] ?? "");
  return [first, ...others.filter((other) => other !== first).map((other) => first + other)];
}

/** What a tool's name says that it returns: `Customer` for `getCustomerById` and `list_customers`. */
export function nounOf(toolName: string): string {
  const words = wordsOf(toolName);
  const end = words.findIndex((word, i) => i > 1 && /^(?:By|For|From|In|Of|To|With)$/.test(word));
  const noun = words.slice(1, end < 0 ? undefined : end).slice(-2);
  return singular(noun.join("")) || "Result";
}

export function singular(word: string): string {
  if (!word.endsWith("s")) return word;
  return word.replace(/ies$/, "y").replace(/(?<=ch|sh|ss|x)es$|(?<![isu])s$/, "");
}

/** The capitalised words of a name in any of the usual cases. */
function wordsOf(name: string): string[] {
  const words = name.slice(0, 64).match(WORD) ?? [];
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase());
}
