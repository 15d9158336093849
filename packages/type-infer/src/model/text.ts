import { Literals, MAX_LITERALS } from "../names/literals.js";
import type { Node, TextForm } from "./node.js";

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
export function embeddedJson(text: string): unknown {
  const first = text.charCodeAt(0);
  if (first !== 0x7b && first !== 0x5b && (first > 0x20 || !JSON_START.test(text)))
    return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const NUMERIC = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;

/** The amount that a string spells, as databases send their decimals. A longer integer is an id. */
export function embeddedNumber(text: string): number | undefined {
  return text.charCodeAt(0) <= 0x39 && NUMERIC.test(text) ? Number(text) : undefined;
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
  node.literals ??= new Literals();
  const { values } = node.literals;
  if (values.has(value)) return changed;
  if (values.add(value).size > MAX_LITERALS) widenText(node, "any");
  return true;
}
