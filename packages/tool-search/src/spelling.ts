import { distance } from "fastest-levenshtein";
import type { Alternative } from "./thesaurus.js";
import { isUnspaced } from "./words.js";

const TYPO = 0.85;
const PREFIX = 0.8;
const MAX_GUESSES = 12;

/** The terms of the known words that `word` may be the start of, or a slip of the keyboard for. */
export function nearSpellings(word: string, termByWord: Map<string, string>): Alternative[] {
  const typed = word.toLowerCase();
  const isIdeograph = typed.length === 1 && isUnspaced(typed);
  if (!isIdeograph && (typed.length < 4 || /\d/.test(typed))) return [];
  const guesses: Alternative[] = [];
  for (const known of termByWord.keys()) {
    if (!isIdeograph && known[0] !== typed[0]) continue;
    const isPart = isIdeograph ? known.includes(typed) : known.startsWith(typed);
    if (!isPart && (isIdeograph || !isSlip(typed, known))) continue;
    guesses.push({ terms: [termByWord.get(known) ?? ""], confidence: isPart ? PREFIX : TYPO });
    if (guesses.length === MAX_GUESSES) break;
  }
  return guesses;
}

/** Short words are one letter away from too many others, so only a swap counts in those. */
function isSlip(typed: string, meant: string): boolean {
  if (Math.abs(typed.length - meant.length) > 1) return false;
  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  const swapped =
    typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2);
  if (swapped === meant) return true;
  const shortest = typed.length === meant.length ? 7 : 6;
  return Math.max(typed.length, meant.length) >= shortest && distance(typed, meant) === 1;
}
