// Which of the fields that a few objects all had are likely to be missing or null in the next one.
import { type Field, NULL, NUMBER, type Variant } from "../model/node.js";
import { TAG_FIELDS } from "../names/layout.js";
import { memoize, wordSet, wordsOf } from "../names/vocabulary.js";
import { kindsOf, STRING } from "./variants.js";

/** A small object is all payload, and rarely leaves a part out. */
const MIN_FIELDS = 5;

/** What there is only if someone has filled it in. */
const FILLED_IN = wordSet(
  "bio body comment description email note notes phone reason summary username",
);
/** What there is only while more follows, or when something is wrong. */
const OCCASIONAL = wordSet(`
  after before continuation cursor error errors extra meta metadata next offset prev previous
  warning warnings
`);
const PAYLOADS = wordSet(
  "content data edges entries items nodes records result results rows values",
);
const ALWAYS_DATED = /creat|updat|modif|^(?:date|time|timestamp)$/i;

const lookOf = memoize((name) => {
  const words = wordsOf(name);
  if (words.at(-1) === "count") return "plain";
  if (FILLED_IN.has(words.at(-1) ?? "")) return "filled in";
  return words.some((word) => OCCASIONAL.has(word)) ? "occasional" : "plain";
});

/** 0 for a field that is trusted. The higher, the likelier it is to be missing. */
function doubtAbout(name: string, { node }: Field, size: number): number {
  const kinds = kindsOf(node);
  // An API that writes null for what it lacks does not leave it out. Null alone proves neither.
  if (node.flags & NULL) return kinds === 0 ? 2 : 0;
  if (lookOf(name) !== "plain") return 2;
  // Encoders leave out false and empty lists, and APIs the parts that do not apply.
  return Number(
    size > MIN_FIELDS && kinds !== 0 && !(kinds & (STRING | NUMBER)) && !PAYLOADS.has(name),
  );
}

/** Fewer than half of the fields, or the type would say little. */
export function likelyOptional({ fields }: Variant): Set<string> {
  if (fields.size < MIN_FIELDS) return new Set();
  const required = [...fields].filter(([, field]) => field.required);
  // In `{type: "text", text: …}`, another type comes with another field.
  const tags = required.flatMap(([name, { node }]) =>
    TAG_FIELDS.has(name) && node.literals?.values.size === 1 ? [...node.literals.values] : [],
  );
  const doubted = required
    .map(([name, field]) => ({
      name,
      doubt: tags.includes(name) ? 2 : doubtAbout(name, field, fields.size),
    }))
    .filter(({ doubt }) => doubt > 0)
    .sort((a, b) => b.doubt - a.doubt || (a.name < b.name ? -1 : 1));
  return new Set(doubted.slice(0, (required.length - 1) >> 1).map(({ name }) => name));
}

/** A text that someone fills in, or the time of an event that may not have happened yet. */
export function isLikelyNull({ fields }: Variant, name: string, { node }: Field): boolean {
  if (fields.size <= MIN_FIELDS || node.flags !== 0 || kindsOf(node) !== STRING) return false;
  return node.text === "date-time" ? !ALWAYS_DATED.test(name) : lookOf(name) === "filled in";
}
