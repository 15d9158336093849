import { ABBREVIATIONS, ACTIONS, SYNONYMS } from "./vocabulary.js";
import { termOf } from "./words.js";

/** Terms that may stand for some words of a query, and how safely (0 to 1). */
export interface Alternative {
  terms: string[];
  confidence: number;
}

export const SYNONYM = 0.75;
const RELATED = 0.65;
/** The confidence of another spelling of the word itself, such as its abbreviation. */
export const SAME_WORD = 0.95;

/** Unlike the index, phrases keep their stop words: `log in` is not `log`. */
export const keyOfWord = (word: string, term = termOf(word)): string => term || word.toLowerCase();
const keyOf = (words: string[]) => words.map((word) => keyOfWord(word)).join(" ");

let thesaurus: ReturnType<typeof readVocabulary> | undefined;

export function loadThesaurus() {
  thesaurus ??= readVocabulary();
  return thesaurus;
}

function readVocabulary() {
  const groupsByKey = new Map<string, { group: string[]; confidence: number }[]>();
  const actions = new Map<string, number>();
  function link(entry: string, group: string[], confidence: number): string {
    const key = keyOf(entry.split("_"));
    groupsByKey.set(key, [...(groupsByKey.get(key) ?? []), { group, confidence }]);
    return key;
  }

  for (const source of [ACTIONS, SYNONYMS]) {
    for (const line of source.trim().split("\n")) {
      const [group = [], related = []] = line.split(" < ").map((side) => side.split(" "));
      for (const entry of [...related, ...group]) {
        const confidence = group.includes(entry) ? SYNONYM : RELATED;
        const key = link(entry, group, confidence);
        if (source === ACTIONS) actions.set(key, Math.max(confidence, actions.get(key) ?? 0));
      }
    }
  }
  for (const pair of ABBREVIATIONS.trim().split(/\s+/)) {
    const [short = "", long = ""] = pair.split(":");
    const synonyms = groupsByKey.get(keyOf(long.split("_"))) ?? [];
    for (const { group, confidence } of synonyms) link(short, group, confidence);
    link(short, [long], SAME_WORD);
    link(long, [short], SAME_WORD);
  }

  const resolved = new Map<string, Alternative[]>();
  return {
    /** `key` is each word's `keyOfWord`, joined by spaces. */
    alternativesTo(key: string): Alternative[] {
      const groups = groupsByKey.get(key);
      if (!groups) return [];
      const alternatives =
        resolved.get(key) ??
        groups.flatMap(({ group, confidence }) =>
          group.map((entry) => ({ terms: entry.split("_").map(termOf), confidence })),
        );
      resolved.set(key, alternatives);
      return alternatives.filter(({ terms }) => terms.length > 1 || terms[0] !== key);
    },
    /** Whether a term is a common verb. `file`, `log` and `book` are verbs only when leading. */
    isAction: (term: string, leading: boolean) =>
      (actions.get(term) ?? 0) >= (leading ? RELATED : SYNONYM),
  };
}
