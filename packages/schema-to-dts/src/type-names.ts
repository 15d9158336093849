/** Global types that declarations use, and so must not shadow. */
const RESERVED = [
  "Promise",
  "Record",
  "Function",
  "Array",
  "Object",
  "String",
  "Number",
  "Boolean",
];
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

  /** What `claim` would give for one hint, were it free. */
  spell(hint: string): string {
    return this.#prefix + (wordsOf(hint).slice(0, MAX_WORDS).join("") || "Type");
  }

  /** The first free name among `hints`, else the first with a number. */
  claim(...hints: string[]): string {
    const names = hints.map((hint) => this.spell(hint));
    const stem = names[0] ?? this.spell("");
    let name = names.find((each) => !this.#taken.has(each));
    if (name === undefined) {
      const count = (this.#repeats.get(stem) ?? 1) + 1;
      this.#repeats.set(stem, count);
      name = stem + count;
    }
    this.#taken.add(name);
    return name;
  }
}

/** The capitalised words of a name in any of the usual cases. */
export function wordsOf(name: string): string[] {
  const words = name.slice(0, 64).match(WORD) ?? [];
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase());
}
