import { asList, type SchemaObject } from "../json-schema.js";
import { clip, tidy } from "../text.js";

/** How much prose to keep. Structure is the same at every level. */
export type Docs = "none" | "brief" | "full";

/** Notes that only a lenient reading makes. They are for `ShapeReader`, and are never printed. */
export const HAS_DEFAULT = "has a default";
export const UNDECLARED = "required, but not among the properties";

const MAX_DESCRIPTION = 65_536;
const BRIEF_TOOL = 110;
const BRIEF_FIELD = 64;
/** Where a long sentence can end and still be one. */
const CLAUSE_END = /[,;:] | [-–—] | \(/g;
const MAX_VALUE = { brief: 60, full: 400 };
/** A stop that is not part of "e.g." or the like, or a break before a new paragraph or list. */
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|^\d))[.!?](?=\s|$)|[。！？]|\n(?![a-z(])/;
/** Generators write the limits of the number format as bounds. */
const NO_REAL_BOUND = 2 ** 31 - 1;

const NUMBER_FORMAT = /^(?:u?int\d*|float|double)$/;
/** What a caller would assume of an argument left out. */
const EMPTY_VALUES = new Set(["false", '""', "[]", "{}"]);
const FILLER = new Set(
  `a an array be by filter for get in is list of optional required result results retrieve return
  should specific string target the this to use value whether`.split(/\s+/),
);
/** Quoted text is matched so that it is kept whole. */
const NEEDLESS = /(["'`]).*?\1|^(?:\(?optional\)?[:.,]? )?(?:(?:the|an?) )?|(?<= )the (?=\w)/gi;

/** Turns descriptions and constraints into comment text. */
export class Notes {
  readonly #docs: Docs;
  /** Catalogs repeat most descriptions many times. */
  readonly #prose = new Map<string, string>();

  constructor(docs: Docs = "full") {
    if (docs !== "none" && docs !== "brief" && docs !== "full") {
      throw new TypeError(`docs must be "none", "brief" or "full", not ${JSON.stringify(docs)}`);
    }
    this.#docs = docs;
  }

  forTool(description: unknown): string {
    if (this.#docs === "none" || typeof description !== "string") return "";
    return this.#shorten(description, BRIEF_TOOL);
  }

  /** @param key The name of the field described, or "". */
  forDescription(description: string, key: string): string {
    if (this.#docs === "none") return "";
    let prose = this.#prose.get(description);
    if (prose === undefined) {
      prose = this.#shorten(description, BRIEF_FIELD);
      this.#prose.set(description, prose);
    }
    return this.#docs === "brief" && restates(prose, key) ? "" : prose;
  }

  /** `prose`, followed by what a caller must know and the type cannot say. */
  withConstraints(prose: string, schema: SchemaObject): string {
    const docs = this.#docs;
    if (docs === "none") return prose;
    const facts: string[] = [];
    const { format, pattern, default: fallback } = schema;
    if (schema.deprecated === true) facts.push("deprecated");
    if (typeof format === "string" && !NUMBER_FORMAT.test(format))
      facts.push(clip(format, MAX_VALUE[docs]));
    if (schema.contentEncoding === "base64") facts.push("base64");
    addRange(facts, schema.minimum, schema.maximum, "");
    if (isBound(schema.exclusiveMinimum)) facts.push(`>${schema.exclusiveMinimum}`);
    if (isBound(schema.exclusiveMaximum)) facts.push(`<${schema.exclusiveMaximum}`);
    if (isBound(schema.multipleOf)) facts.push(`multiple of ${schema.multipleOf}`);
    // That a string must not be empty goes without saying.
    const minLength = schema.minLength === 1 ? undefined : schema.minLength || undefined;
    addRange(facts, minLength, schema.maxLength, " chars");
    if (!schema.prefixItems && !Array.isArray(schema.items))
      addRange(facts, schema.minItems || undefined, schema.maxItems, " items");
    if (schema.uniqueItems === true) facts.push("unique");
    if (typeof pattern === "string" && pattern.length <= MAX_VALUE[docs] && !format) {
      facts.push(`/${pattern}/`);
    }
    if (fallback !== undefined && fallback !== null) {
      const value = JSON.stringify(fallback);
      const obvious = statesDefault(prose, value) || (docs === "brief" && EMPTY_VALUES.has(value));
      if (!obvious) facts.push(`default ${clip(value, MAX_VALUE[docs])}`);
    }
    const example = asList(schema.examples)[0];
    if (docs === "full" && example !== undefined) {
      facts.push(`e.g. ${clip(JSON.stringify(example), MAX_VALUE.full)}`);
    }
    if (facts.length === 0) return prose;
    const text = tidy(facts.join(", "));
    return prose === "" ? text : `${prose} (${text})`;
  }

  #shorten(description: string, briefLength: number): string {
    if (this.#docs === "full") return tidy(clip(description, MAX_DESCRIPTION));
    const opening = tidy(description.slice(0, briefLength * 3));
    const end = opening.search(SENTENCE_END);
    const sentence = telegraphic((end > 0 ? opening.slice(0, end) : opening).replaceAll("\n", " "));
    if (sentence.length <= briefLength) return sentence;
    const clause = [...sentence.slice(0, briefLength).matchAll(CLAUSE_END)].find(
      ({ index }) => index > briefLength / 3,
    );
    return clause ? `${sentence.slice(0, clause.index)}…` : clip(sentence, briefLength);
  }
}

/** Drops articles, and an "Optional" that the type says already. */
function telegraphic(prose: string): string {
  return prose.replace(NEEDLESS, (match, quote) => (quote ? match : ""));
}

/** Whether `prose` only spells out `key`, as "ID of project to get" does `project_id`. */
function restates(prose: string, key: string): boolean {
  if (key === "" || prose.length > key.length + 32) return false;
  const name = key.toLowerCase();
  const words = prose.toLowerCase().split(" ");
  return words.every((word) => FILLER.has(word) || name.includes(word.replace(/(?<=...)s$/, "")));
}

function isBound(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) < NO_REAL_BOUND;
}

function addRange(facts: string[], min: unknown, max: unknown, unit: string): void {
  if (min === undefined && max === undefined) return;
  if (isBound(min)) facts.push(isBound(max) ? `${min}..${max}${unit}` : `min ${min}${unit}`);
  else if (isBound(max)) facts.push(`max ${max}${unit}`);
}

const STATED_DEFAULT = /\bdefaults?(?: is| to|:|=)? ?['"`]?([\w.-]*\w)/i;

function statesDefault(prose: string, json: string): boolean {
  const stated = STATED_DEFAULT.exec(prose)?.[1];
  return stated !== undefined && (json === stated || json === `"${stated}"`);
}
