import type { InvertedIndex, Posting } from "./inverted-index.js";
import { nearSpellings } from "./spelling.js";
import { type Alternative, keyOfWord, loadThesaurus, SAME_WORD } from "./thesaurus.js";
import { isUnspaced, splitWords, termOf } from "./words.js";

/** One way to match a word of the query: a tool must have all of `postings`. */
export interface Reading {
  postings: Posting[];
  /** 1 for the word as it was typed. */
  confidence: number;
}

export interface QueryWord {
  readings: Reading[];
  /** An action says what to do, a topic what to do it to; a value is likely an argument. */
  role: "action" | "topic" | "value";
}

export interface Query {
  words: QueryWord[];
  /** Whether no tool knows any word of the thing asked for: `fax` in `send a fax to the client`. */
  objectIsUnknown: boolean;
  asksToRead: boolean;
}

const MAX_WORDS = 48;
const LONGEST_PHRASE = 3;
/** Quotations, and anything with the punctuation of a path, address, number or handle. */
const LITERAL = /"[^"]*"|`[^`]*`|(?<!\S)(?:'[^']*'|\S*(?:[@#/\d]|\.\w)\S*)/g;
const READING =
  /^(?:get|list|show|find|search|read|see|view|check|fetch|wh(?:at|ich|o|y|en|ere)|how|is|are|does|did|has|was|were)$/i;

export function readQuery(text: string, { byTerm, termByWord }: InvertedIndex): Query {
  const thesaurus = loadThesaurus();
  const words = splitWords(text).slice(0, MAX_WORDS);
  const terms = words.map(termOf);
  const literals = new Set(splitWords(text.match(LITERAL)?.join(" ") ?? ""));
  const leading = terms.findIndex(Boolean);

  const alternatives = phraseAlternatives(words, terms);

  const result = new Map<string, QueryWord>();
  const topics: { index: number; known: boolean }[] = [];
  words.forEach((word, index) => {
    const term = terms[index] ?? "";
    const options = [{ terms: [term], confidence: 1 }, ...(alternatives[index] ?? [])];
    if (term && !byTerm.has(term) && thesaurus.alternativesTo(term).length === 0) {
      options.push(...nearSpellings(word, termByWord));
    }
    const readings = readingsOf(options, byTerm);
    if ((!term && readings.length === 0) || result.has(term || word)) return;
    // A name in mid-sentence, or a pair of characters that may straddle two words.
    const isValue =
      literals.has(word) || (index > 0 && /^[A-Z][a-z]/.test(word)) || isUnspaced(word);
    const role = thesaurus.isAction(term, index === leading && words.length > 1)
      ? "action"
      : isValue
        ? "value"
        : "topic";
    result.set(term || word, { readings, role });
    // In `spider the site`, the article shows that the first word is a verb.
    const isVerb = index === 0 && /^(?:an?|the|this|my|all)$/.test(words[1] ?? "");
    if (role === "topic" && !isVerb) topics.push({ index, known: readings.length > 0 });
  });
  // The object is the first unbroken run of topics.
  const object = topics.filter(({ index }, i) => index === (topics[0]?.index ?? 0) + i);
  return {
    words: [...result.values()],
    objectIsUnknown: object.length > 0 && object.every(({ known }) => !known),
    asksToRead: READING.test(words[0] ?? ""),
  };
}

/** For each word, what it and the phrases that it is part of can stand for. */
function phraseAlternatives(words: string[], terms: string[]): Alternative[][] {
  const thesaurus = loadThesaurus();
  const keys = words.map((word, index) => keyOfWord(word, terms[index]));
  const alternatives = words.map((): Alternative[] => []);
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= Math.min(words.length, start + LONGEST_PHRASE); end++) {
      const phrase = words.slice(start, end);
      const found = [...thesaurus.alternativesTo(keys.slice(start, end).join(" "))];
      // `local storage` for `localstorage`, and `GitHub`, which splits in two, for `github`.
      if (phrase.length === 2 && terms[start]) {
        found.push({ terms: [termOf(phrase.join(""))], confidence: SAME_WORD });
      }
      // The stop words of a phrase stand in for it only when it has no other words.
      const carriers = phrase.map((_, i) => start + i).filter((i) => terms[i]);
      for (const i of carriers.length > 0 ? carriers : [start]) alternatives[i]?.push(...found);
    }
  }
  return alternatives;
}

/** The alternatives whose every term is in the catalog. */
function readingsOf(alternatives: Alternative[], byTerm: Map<string, Posting>): Reading[] {
  const readings: Reading[] = [];
  for (const { terms, confidence } of alternatives) {
    const postings = terms.map((term) => byTerm.get(term));
    if (postings.every((posting) => posting !== undefined)) readings.push({ postings, confidence });
  }
  return readings;
}
