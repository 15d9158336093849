import { isCommonWord, remembering, wordSet, wordsOf } from "./vocabulary.js";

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
}

const ANCHORS = wordSet(`
  id ids uuid url uri href name type kind title description status message at data items nodes edges
  results value text content error
`);

const CATEGORIES = wordSet(`
  access action alignment association availability cadence category channel class classification
  conclusion currency cycle direction disposition encoding env environment event format frequency
  health impact interval kind level lifecycle method mode object op operation operator outcome period
  permission phase plan policy priority privacy protocol provider reason resolution result risk role
  scope segment sentiment severity side size source stage state status strategy subtype tier type
  typename unit urgency variant verdict visibility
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

const NAME = /^[$@_#]{0,2}\p{L}[\p{L}\p{M}\d_ .:-]*$/u;
const VOTE = /^[+-]1$/;
const NUMBERED_FIELD = /^[a-z_]*field_?\d{1,6}$/i;
const FILE_OR_HOST = /\.(?:[a-z]{1,3}|html|json|yaml|toml|local|internal)$/i;

function gradeOf(name: string, words: string[]): Grade {
  if (NUMBERED_FIELD.test(name)) return "doubtful";
  const numbers = name.match(/\d+/g) ?? [];
  if (words.length > 10 || words.some((word) => word.length > 24)) return "data";
  if (numbers.length > 2 || numbers.join("").length > 4) return "data";

  const common = words.filter((word) => word.length > 1 && isCommonWord(word)).length;
  const strange = words.filter((word) => !isCommonWord(word)).length;
  const letters = words.filter((word) => word.length === 1).length;
  const anchored = ANCHORS.has(words.at(-1) ?? "");
  // Random tokens fall apart into many short pieces, few of which are words.
  if (name.length > 9 && name.length < 4 * words.length && strange + letters > common)
    return "data";
  if (numbers.length > 0 && common === 0 && name.length > 5 && !/^\D+\d$/.test(name)) return "data";
  if (name.length > 15 && common === 0 && /\p{Lu}.*\p{Lu}.*\p{Lu}/u.test(name)) return "data";

  if (/[ .:]/.test(name)) {
    if (words.length > 4 || (strange > 0 && !name.startsWith("@"))) return "data";
    if (anchored) return "anchor";
    return FILE_OR_HOST.test(name) ? "data" : "doubtful";
  }
  if (numbers.length > 0) return "doubtful";
  if (anchored && strange <= 1) return "anchor";
  const camelCase = /^[a-z]+(?:[A-Z][a-z]+)+$/.test(name);
  return strange === 0 || (camelCase && common >= strange) ? "plain" : "doubtful";
}

const analyse = remembering((name): Key => {
  const words = wordsOf(name);
  const last = words.at(-1) ?? "";
  return {
    name,
    grade: gradeOf(name, words),
    categorical: CATEGORIES.has(last) && !words.some((word) => SENSITIVE.has(word)),
    introducesMap: MAP_HOLDERS.has(last) || ["by", "per"].includes(words.at(-2) ?? ""),
  };
});

/** Stands for every data key, so that none is carried any further. */
export const DATA_KEY: Key = { name: "*", grade: "data", categorical: false, introducesMap: false };

export function keyOf(name: string): Key {
  if (name.length > 64 || name === "__proto__") return DATA_KEY;
  if (!NAME.test(name)) return VOTE.test(name) ? { ...DATA_KEY, name, grade: "plain" } : DATA_KEY;
  const key = analyse(name);
  return key.grade === "data" ? DATA_KEY : key;
}
