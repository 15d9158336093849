// Judges by its look whether an object's key names a field, and may be kept, or is somebody's data.
import { isCommonWord, memoize, NAMES, wordSet, wordsOf } from "./vocabulary.js";

/**
 * - `anchor`: only a field is called this (`id`, `created_at`).
 * - `plain`: common words.
 * - `doubtful`: a field's name or somebody's (`nombre`, `jdoe`); its neighbours decide.
 * - `data`: an id, address, date, path, token or sentence. Never kept.
 */
export type Grade = "anchor" | "plain" | "doubtful" | "data";

export interface Key {
  readonly name: string;
  readonly grade: Grade;
  /** Its values may be literals. */
  readonly categorical: boolean;
  /** An object directly under it is probably keyed by data. */
  readonly introducesMap: boolean;
  readonly singleWord: boolean;
  /** Digits under it name something, and are no amount. */
  readonly isLabel: boolean;
}

const ANCHORS = wordSet(`
  id ids uuid url uri href name type kind title description status message at data items nodes edges
  results value text content error
`);

const CATEGORIES = wordSet(`
  action alignment association availability cadence category class classification conclusion currency
  cycle direction disposition encoding env environment event format frequency health impact interval
  kind level lifecycle method mode object op operation operator outcome period permission phase plan
  policy priority privacy protocol reason resolution result risk role scope segment sentiment severity
  side size stage state status strategy subtype tier type typename unit urgency variant verdict
  visibility
`);

/** With one of these in its name, even a category says too much about a person or a secret. */
const SENSITIVE = wordSet(`
  address birth blood citizenship credential diagnosis disability disease ethnic gender hiv home
  immigration marital medical mental passphrase password patient political pregnancy race religion
  religious secret sex sexual
`);

const MAP_HOLDERS = wordSet(`
  accounts aliases annotations assignees authors balances collaborators contacts contributors cookies
  credentials customers dependencies employees env environments followers friends groups headers
  hosts labels logins maintainers map members owners participants passwords people players profiles
  projects reviewers scores scripts secrets sessions students tags teams tenants tokens users votes
`);

const LABELS = wordSet(`
  code codes cursor id ids key keys name number offset phone pin postal postcode ref sha sku tag text
  title token ts uid version year zip
`);

const ASCII_NAME = /^[$@_#]{0,2}[A-Za-z][\w .:-]*$/;
const NAME = /^[$@_#]{0,2}\p{L}[\p{L}\p{M}\d_ .:-]*$/u;
const NOT_ASCII = /[^ -~]/;
const VOTE = /^[+-]1$/;
const CUSTOM_FIELD = /^[a-z_]*field_?\d{4,6}$/i;
const NUMBERED =
  /^(?:address|base|col|column|field|ipv|line|md|option|sha|street|utf|[hpxyz])_?\d{1,3}$/i;
const FILE_OR_HOST = /\.(?:[a-z]{1,3}|html|json|yaml|toml|local|internal)$/i;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{6}/;
const CAMEL_CASE = /^[a-z]+(?:[A-Z][a-z]+)+$/;

/** Ids and tokens fall apart into many pieces, or long ones, of which few are words. */
function looksRandom(name: string, words: string[], strange: string[], numbers: string[]): boolean {
  if (words.length > 10 || numbers.length > 2 || numbers.join("").length > 4) return true;
  if (strange.some((word) => word.length > 30 || UNPRONOUNCEABLE.test(word))) return true;
  if (name.length <= 5) return false;
  const real = words.filter((word) => word.length > 2 && !strange.includes(word));
  const noise = name.replace(/[\W_]/g, "").length - real.join("").length;
  const capitals = name.match(/[A-Z]+/g)?.length ?? 0;
  if (numbers.length > 0 && real.length === 0) return !/^[A-Za-z][a-z]+\d$/.test(name);
  return noise > 7 && noise * 2 > name.length && (capitals > 2 || numbers.length > 0);
}

function gradeOf(name: string, words: string[]): Grade {
  if (NUMBERED.test(name)) return "plain";
  if (CUSTOM_FIELD.test(name)) return "doubtful";
  const numbers = name.match(/\d+/g) ?? [];
  const strange = words.filter((word) => !isCommonWord(word));
  if (strange.some((word) => NAMES.has(word))) return "data";
  if (looksRandom(name, words, strange, numbers)) return "data";

  const anchored = ANCHORS.has(words.at(-1) ?? "");
  if (/[ .:]/.test(name)) {
    if (words.length > 4 || (strange.length > 0 && !name.startsWith("@"))) return "data";
    if (anchored) return "anchor";
    return FILE_OR_HOST.test(name) ? "data" : "doubtful";
  }
  if (numbers.length > 0 && (words.length < 2 || numbers.join("").length > 1)) return "doubtful";
  if (anchored && strange.length <= 1) return "anchor";
  const mostlyCommon = CAMEL_CASE.test(name) && strange.length * 2 <= words.length;
  return strange.length === 0 || mostlyCommon ? "plain" : "doubtful";
}

/** Stands for every data key, so that none is carried any further. */
export const DATA_KEY: Key = {
  name: "*",
  grade: "data",
  categorical: false,
  introducesMap: false,
  singleWord: false,
  isLabel: false,
};

export const keyOf = memoize((name): Key => {
  if (VOTE.test(name)) return { ...DATA_KEY, name, grade: "plain" };
  if (name.length > 64 || name === "__proto__") return DATA_KEY;
  if (!(NOT_ASCII.test(name) ? NAME : ASCII_NAME).test(name)) return DATA_KEY;
  const words = wordsOf(name);
  const grade = gradeOf(name, words);
  if (grade === "data") return DATA_KEY;
  const last = words.at(-1) ?? "";
  return {
    name,
    grade,
    categorical: CATEGORIES.has(last) && !words.some((word) => SENSITIVE.has(word)),
    introducesMap: MAP_HOLDERS.has(last) || ["by", "per"].includes(words.at(-2) ?? ""),
    singleWord: last === name.toLowerCase(),
    isLabel: LABELS.has(last),
  };
});
