import type { Literals, Node, TextForm } from "./node.js";
import { isCommonWord, remembering, wordsOf } from "./vocabulary.js";

export const MAX_LITERALS = 12;
/** A union needs this many different records for each of its members, and for three at least. */
const SUPPORT_PER_LITERAL = 10;
export const MAX_SUPPORT = MAX_LITERALS * SUPPORT_PER_LITERAL;
/** Support grows in steps, so that most results leave a shape as it was. */
export const SUPPORT_STEP = 5;

const TOKEN = /^[A-Za-z]+(?:[_.-][A-Za-z]+){0,3}(?:_?\d)?$/;

/** Whether a value is a few common words, written as an identifier. Nothing else is ever kept. */
export const isLiteral = remembering((text) => {
  if (text.length > 40 || !TOKEN.test(text)) return false;
  const words = wordsOf(text);
  return words.length <= 4 && words.every(isCommonWord);
});

export function isProven({ values, support }: Literals): boolean {
  return values.size > 1 && support >= Math.max(values.size, 3) * SUPPORT_PER_LITERAL;
}

const DAY = String.raw`\d{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
const LEAP_DAY = String.raw`(?:\d\d(?:0[48]|[2468][048]|[13579][26])|2000)-02-29`;
const HOUR_MINUTE = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const DATE = new RegExp(`^(?:${DAY}|${LEAP_DAY})$`);
const DATE_TIME = new RegExp(
  String.raw`^(?:${DAY}|${LEAP_DAY})T${HOUR_MINUTE}:[0-5]\d(?:\.\d{1,12})?(?:Z|[+-]${HOUR_MINUTE})$`,
);

export function dateForm(text: string): TextForm {
  if (text.charCodeAt(4) !== 0x2d) return "any";
  if (text.length === 10) return DATE.test(text) ? "date" : "any";
  return DATE_TIME.test(text) ? "date-time" : "any";
}

const JSON_START = /^\s*[[{]/;

/** The object or array that a string holds as JSON. */
export function heldJson(text: string): unknown {
  if (!JSON_START.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Returns whether the node changed. */
export function widenText(node: Node, form: TextForm): boolean {
  if (node.text === form || node.text === "any") return false;
  node.text = node.text === undefined ? form : "any";
  node.json = undefined;
  node.literals = undefined;
  return true;
}

/** Returns whether the node changed. */
export function addLiteral(node: Node, value: string): boolean {
  const changed = widenText(node, "literal");
  if (node.text !== "literal") return changed;
  node.literals ??= {
    values: new Set(),
    support: 0,
    records: new Set(),
    result: 0,
    occurrences: 0,
  };
  const { values } = node.literals;
  if (values.has(value)) return changed;
  if (values.add(value).size > MAX_LITERALS) widenText(node, "any");
  return true;
}

/** Tells records apart by their own numbers and the ends of their own strings. */
function hashRecord(values: unknown[]): number {
  let hash = 0;
  for (const value of values) {
    if (typeof value === "number") hash = (Math.imul(hash, 31) + value) | 0;
    if (typeof value !== "string") continue;
    for (let index = Math.max(0, value.length - 4); index < value.length; index++) {
      hash = (Math.imul(hash, 31) + value.charCodeAt(index)) | 0;
    }
  }
  return hash;
}

/** Counts a record of result number `result` as evidence. Returns whether the support grew. */
export function addSupport(literals: Literals, record: unknown[], result: number): boolean {
  if (literals.support >= MAX_SUPPORT) return false;
  literals.occurrences = literals.result === result ? literals.occurrences + 1 : 1;
  literals.result = result;
  const count = Math.max(literals.records.add(hashRecord(record)).size, literals.occurrences);
  if (count < literals.support + SUPPORT_STEP) return false;
  literals.support = count;
  return true;
}
