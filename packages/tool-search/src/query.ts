import { distance } from "fastest-levenshtein";
import type { Posting } from "./postings.js";
import { ACTIONS, SYNONYMS } from "./vocabulary.js";
import { splitWords, termOf, termsOf } from "./words.js";

/** One way to match a word of the query: a tool must have all of `postings`. */
export interface Reading {
  postings: Posting[];
  confidence: number;
}

export interface QueryWord {
  readings: Reading[];
  /** A verb that most catalogs have, such as `get` or `send`. */
  isAction: boolean;
  /** The word as it was typed, if the catalog has it. */
  literal: Posting | undefined;
}

const MAX_WORDS = 48;
const CONFIDENCE = { phrase: 0.9, synonym: 0.7, related: 0.55, typo: 0.7, prefix: 0.6 };

interface Thesaurus {
  /** From a word's term, or a phrase's terms joined by spaces, to the terms of its alternatives. */
  alternatives: Map<string, { terms: string[]; confidence: number }[]>;
  actions: Set<string>;
}

let thesaurus: Thesaurus | undefined;

/** Unlike the index, phrases keep their stop words: `log in` is not `log`. */
const keyOf = (words: string[]) =>
  words.map((word) => termOf(word) || word.toLowerCase()).join(" ");

function readThesaurus(): Thesaurus {
  const alternatives: Thesaurus["alternatives"] = new Map();
  const actions = new Set<string>();
  for (const source of [ACTIONS, SYNONYMS]) {
    for (const line of source.trim().split("\n")) {
      const [group = [], related = []] = line.split(" < ").map((side) => side.split(" "));
      const targets = group.map(termsOf);
      for (const entry of [...group, ...related]) {
        const key = keyOf(entry.split("_"));
        const inGroup = group.includes(entry);
        const confidence = inGroup ? CONFIDENCE.synonym : CONFIDENCE.related;
        const known = alternatives.get(key) ?? [];
        alternatives.set(key, [...known, ...targets.map((terms) => ({ terms, confidence }))]);
        if (source === ACTIONS && inGroup) actions.add(key);
      }
    }
  }
  return { alternatives, actions };
}

export function readQuery(query: string, byTerm: Map<string, Posting>): QueryWord[] {
  thesaurus ??= readThesaurus();
  const { alternatives, actions } = thesaurus;
  const words = splitWords(query).slice(0, MAX_WORDS);
  const found = words.map((): { terms: string[]; confidence: number }[] => []);
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= Math.min(words.length, start + 3); end++) {
      const phrase = words.slice(start, end);
      const options = [...(alternatives.get(keyOf(phrase)) ?? [])];
      // `local storage` for `localstorage`, and `GitHub`, which splits in two, for `github`.
      if (phrase.length === 2) options.push({ terms: [termOf(phrase.join(""))], confidence: 1 });
      for (let i = start; i < end; i++) found[i]?.push(...options);
    }
  }

  const result = new Map<string, QueryWord>();
  words.forEach((word, index) => {
    const term = termOf(word);
    const literal = byTerm.get(term);
    const options = [{ terms: [term], confidence: 1 }, ...(found[index] ?? [])];
    const readings = options.flatMap(({ terms, confidence }) => {
      const postings = terms.flatMap((each) => byTerm.get(each) ?? []);
      return postings.length === terms.length && terms.length > 0 ? { postings, confidence } : [];
    });
    if (term && !literal && !alternatives.has(term)) readings.push(...nearSpellings(term, byTerm));
    if (!term && readings.length === 0) return;
    result.set(term || word, { readings, literal, isAction: actions.has(term) });
  });
  return [...result.values()];
}

function nearSpellings(term: string, byTerm: Map<string, Posting>): Reading[] {
  if (term.length < 4) return [];
  const readings: Reading[] = [];
  for (const [known, posting] of byTerm) {
    if (known[0] !== term[0]) continue;
    if (known.startsWith(term)) {
      readings.push({ postings: [posting], confidence: CONFIDENCE.prefix });
    } else if (term.length >= 5 && distance(term, known) <= 1) {
      readings.push({ postings: [posting], confidence: CONFIDENCE.typo });
    }
  }
  return readings;
}
