import { inflateRawSync } from "node:zlib";
import { EMPTY_PREFIX, extendPrefix, prefixSlot } from "./prefix-hash.js";
import { CHARACTER_TOKENS, PREFIXES } from "./token-tables.js";

/** No text is estimated at fewer tokens than its length over this. */
export const MAX_CHARS_PER_TOKEN = 16;

// Costs are in hundredths of a token.
const TOKEN = 106;
/** Covers the chance that the table errs, or that a real tokenizer splits less greedily. */
const JOINED_CHARACTER = 2;
const JOINED_WIDE_CHARACTER = 8;
const DIGITS_PER_TOKEN = 3;

const SPACE = 0x20;
const isDigit = (code: number) => code >= 0x30 && code <= 0x39;
const unpack = (table: string): Uint8Array => inflateRawSync(Buffer.from(table, "base64"));
let tables: Record<"characters" | "prefixes", Uint8Array> | undefined;

/** About how many o200k_base tokens `text` is, erring high. */
export function estimateTokens(text: string): number {
  return scan(text, Number.POSITIVE_INFINITY).tokens;
}

/**
 * Reads `text` until it passes `limit` tokens; `length` is how much was within the limit.
 * A character joins the piece before it if some common token starts that way, and otherwise
 * begins a new piece. Rarer tokens are unknown here and count as several, so the sum errs high.
 */
export function scan(text: string, limit: number): { tokens: number; length: number } {
  tables ??= { characters: unpack(CHARACTER_TOKENS), prefixes: unpack(PREFIXES) };
  const { characters, prefixes } = tables;
  const maxCost = limit * 100;
  let cost = 0;
  let hash = EMPTY_PREFIX;
  /** How many more characters the current piece can take. */
  let room = 0;
  let inNumber = false;
  let at = 0;
  while (at < text.length) {
    const code = text.codePointAt(at) ?? 0;
    const alone = characters[code] ?? 4;
    const digit = isDigit(code);
    hash = extendPrefix(hash, code);
    const slot = prefixSlot(hash);
    const known = digit || ((prefixes[slot >> 3] ?? 0) >> (slot & 7)) & 1;
    if (known && room > 0 && alone === 1 && digit === inNumber) {
      cost += code < 0x80 ? JOINED_CHARACTER : JOINED_WIDE_CHARACTER;
      room--;
    } else {
      cost += alone * TOKEN;
      // The last of a run of spaces goes with what follows, but a number cannot take it.
      if (digit && at > 1 && text.charCodeAt(at - 1) <= SPACE && text.charCodeAt(at - 2) <= SPACE) {
        cost += TOKEN;
      }
      hash = extendPrefix(EMPTY_PREFIX, code);
      inNumber = digit;
      room = alone > 1 ? 0 : (digit ? DIGITS_PER_TOKEN : MAX_CHARS_PER_TOKEN) - 1;
    }
    if (cost > maxCost) break;
    at += code > 0xffff ? 2 : 1;
  }
  return { tokens: Math.ceil(cost / 100), length: at };
}
