import type { FormatterKind } from "../../platform/formatters.js";
import { type Packed, type Primitive, pack } from "../../platform/wire.js";
import { ask } from "./ask.js";
import { setTag } from "./tag.js";

const { stringify } = JSON;

/** Packs a primitive as it is, and anything else after `convert`. */
export function packAs(convert: (value: unknown) => Primitive, value: unknown): Packed {
  const type = typeof value;
  const isPrimitive = type === "object" ? value === null : type !== "function" && type !== "symbol";
  return pack(isPrimitive ? (value as Primitive) : convert(value));
}

function localeList(locales: unknown): string[] {
  if (locales === undefined) return [];
  if (typeof locales === "string" || locales instanceof Locale) return [`${locales}`];
  if (locales === null) throw new TypeError("Incorrect locale information provided");
  return Array.prototype.map
    .call(locales, (locale) => {
      if (typeof locale === "string" || Object(locale) === locale) return `${locale}`;
      throw new TypeError("Language ID should be string or object.");
    })
    .flat() as string[];
}

/** The text by which the platform knows a formatter. */
export function specOf(kind: FormatterKind, locales: unknown, options?: unknown): string {
  if (options === null) throw new TypeError("The options must be an object");
  const spec: unknown[] = [kind, localeList(locales)];
  for (const name in options as object) {
    spec.push(name, packAs(String, (options as Record<string, unknown>)[name]));
  }
  return stringify(spec);
}

export class Locale {
  readonly #names: { tag: string; maximal: string; minimal: string };

  constructor(tag: unknown, options?: unknown) {
    if (typeof tag !== "string" && Object(tag) !== tag) {
      throw new TypeError("The locale must be a string or an Intl.Locale");
    }
    const { fields, ...names } = ask("describeLocale", specOf("Locale", `${tag}`, options));
    this.#names = names;
    for (const [name, value] of Object.entries(fields))
      Object.defineProperty(this, name, { value });
  }

  maximize(): Locale {
    return new Locale(this.#names.maximal);
  }

  minimize(): Locale {
    return new Locale(this.#names.minimal);
  }

  toString(): string {
    return this.#names.tag;
  }
}

setTag(Locale.prototype, "Intl.Locale");
