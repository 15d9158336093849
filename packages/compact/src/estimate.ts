import { inflateRawSync } from "node:zlib";
import { CHARACTER_TOKENS, PAIRS, TRIPLES } from "./token-tables.js";

/** No text is estimated at fewer tokens than its length over this. */
export const MAX_CHARS_PER_TOKEN = 16;

// Costs are in hundredths of a token. A tokenizer first splits text into words, groups of three
// digits, runs of marks and runs of space; each piece is one token, and more if it is unusual.
const PIECE = 104;
const LETTER_IN_SHORT_WORD = 7;
const LETTER_IN_LONG_WORD = 26;
const SHORT_WORD = 5;
const UNUSUAL_LETTER = 70;
const CAPITAL_AFTER_CAPITAL = 26;
const MARK_BEFORE_WORD = 70;
const MARK_IN_SHORT_RUN = 12;
const MARK_IN_LONG_RUN = 55;
const SHORT_RUN = 3;
const UNUSUAL_MARK = 85;
const REPEATED_SPACE = 7;
const ALPHABET_LETTER = 60;

const OTHER = 0;
const LOWER = 1;
const UPPER = 2;
const DIGIT = 3;
const MARK = 4;
const SPACE = 5;

const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return Math.max(
    OTHER,
    [/[a-z]/, /[A-Z]/, /\d/, /[!-~]/, / /].findIndex((kind) => kind.test(character)) + 1,
  );
});

const unpack = (table: string): Uint8Array => inflateRawSync(Buffer.from(table, "base64"));
let tables: Record<"characters" | "triples" | "pairs", Uint8Array> | undefined;

/** About how many o200k_base tokens `text` is, erring high. */
export function estimateTokens(text: string): number {
  return scan(text, Number.POSITIVE_INFINITY).tokens;
}

/** Reads `text` until it passes `limit` tokens. `length` is how much of it was within the limit. */
export function scan(text: string, limit: number): { tokens: number; length: number } {
  tables ??= {
    characters: unpack(CHARACTER_TOKENS),
    triples: unpack(TRIPLES),
    pairs: unpack(PAIRS),
  };
  const { characters, triples, pairs } = tables;
  const maxCost = limit * 100;
  let cost = 0;
  let previous = 0;
  let previousKind = OTHER;
  let run = 0;
  let triple = 0;
  let at = 0;
  for (; at < text.length; at++) {
    let code = text.charCodeAt(at);
    const kind = code < 128 ? (KINDS[code] ?? OTHER) : OTHER;
    if (kind === LOWER || kind === UPPER) {
      if (previousKind === UPPER || (previousKind === LOWER && kind === LOWER)) {
        run++;
        triple = ((triple << 5) | (code & 31)) & 0x7fff;
        if (triples[triple] === 0 || (code === previous && triple >> 10 === (code & 31)))
          cost += UNUSUAL_LETTER;
        else cost += run > SHORT_WORD ? LETTER_IN_LONG_WORD : LETTER_IN_SHORT_WORD;
        if (kind === UPPER) cost += CAPITAL_AFTER_CAPITAL;
      } else {
        // A lone space or mark has been charged as a piece already, and the word joins it.
        if (run === 1 && previousKind === SPACE) cost += LETTER_IN_SHORT_WORD;
        else cost += run === 1 && previousKind === MARK ? MARK_BEFORE_WORD : PIECE;
        run = 1;
        triple = code & 31;
      }
    } else {
      run = kind === previousKind ? run + 1 : 1;
      if (kind === MARK) {
        if (run === 1) cost += PIECE;
        else if (pairs[(previous << 7) | code] === 0) cost += UNUSUAL_MARK;
        else cost += run > SHORT_RUN ? MARK_IN_LONG_RUN : MARK_IN_SHORT_RUN;
      } else if (kind === DIGIT) {
        if (run % 3 === 1) cost += PIECE;
      } else if (kind === SPACE) {
        cost += run <= 2 ? PIECE : REPEATED_SPACE;
      } else if (code < 128) {
        cost += PIECE;
      } else {
        code = text.codePointAt(at) ?? code;
        const tokens = characters[code] ?? 4;
        cost += tokens === 1 && joinsIntoWords(code) ? ALPHABET_LETTER : tokens * PIECE;
      }
    }
    if (cost > maxCost) break;
    if (code > 0xffff) at++;
    previous = code;
    previousKind = kind;
  }
  return { tokens: Math.ceil(cost / 100), length: at };
}

/** Small letters of the alphabets from Greek to Thai, of which a token holds several. */
function joinsIntoWords(code: number): boolean {
  return (code >= 0x3ac && code <= 0x3ce) || (code >= 0x430 && code <= 0xe7f);
}
