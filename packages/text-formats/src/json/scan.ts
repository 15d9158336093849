import { fenceAt, PLAIN_LANGUAGES, UNCLOSED } from "../text/blocks.js";
import { ParseError, placeOf, quote } from "../text/errors.js";
import { isContainer } from "../text/values.js";
import { Failure } from "./literal.js";
import {
  endsLine,
  fillsSection,
  isBroken,
  isFragment,
  isPlaced,
  RANK,
  type Rank,
  rankOf,
} from "./placement.js";
import { parseNatively, type Value, valueReader } from "./read-value.js";

export interface Candidate extends Value {
  rank: Rank;
}

const DATA_LANGUAGES = [...PLAIN_LANGUAGES, "json", "jsonl", "ndjson", "jsonc", "json5", "geojson"];
/** A bracket, an encoded value, or a line that may open a fence or hold a scalar or a tuple. */
const START =
  /[[{]|"(?=[[{])|^[ \t]{0,8}(?:[`~"'(\d]|-[\dI]|[tT]rue|[fF]alse|null|None|NaN|Infinity)/gm;
/** Longer than any token that a cut can leave half written. */
const TOKEN_LENGTH = 160;

function brokenError(text: string, start: number, { at, expected }: Failure): ParseError {
  const value = `The JSON that starts at ${placeOf(text, start)}`;
  const rest = text.slice(at, at + TOKEN_LENGTH);
  const isCut = /^[\w.+\\-]*\s*$/.test(rest) || /^[^\]}]*truncated/i.test(rest);
  if (!isCut) {
    const cause = `expected ${expected}, found ${quote(rest, 30)}`;
    return new ParseError("malformed", `${value} is broken at ${placeOf(text, at)}: ${cause}`);
  }
  const last = quote(text.slice(Math.max(start, at - 30), at));
  return new ParseError("truncated", `${value} is cut off at ${placeOf(text, at)}, after ${last}`);
}

function fragmentError(text: string, start: number): ParseError {
  const cause = "is part of a larger value, whose start is cut off or is not JSON";
  return new ParseError("truncated", `The JSON at ${placeOf(text, start)} ${cause}`);
}

/** A string that holds an object or an array was encoded twice. */
export function decodeAgain(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*(?:"\\*"*)?[[{]/.test(value)) return value;
  const text = value.trim();
  const native = parseNatively(text);
  const read = native === undefined ? valueReader(text)(0) : { value: native, end: text.length };
  if (read instanceof Failure) {
    if (/^[[\s]*\{\s*"/.test(text)) throw brokenError(text, 0, read);
    return value;
  }
  const inner = read.end === text.length ? decodeAgain(read.value) : undefined;
  return isContainer(inner) ? inner : value;
}

const isAdjacent = (text: string, first?: Value, second?: Value) =>
  first && second && second.start - first.end < 40 && !text.slice(first.end, second.start).trim();

/** Scalars on lines of their own count beside data, as in JSON Lines, or as a whole section. */
function rankScalars(text: string, found: Candidate[]): void {
  for (let from = 0, to = 0; from < found.length; from = ++to) {
    while (isAdjacent(text, found[to], found[to + 1])) to++;
    const run = found.slice(from, to + 1);
    const scalars = run.filter(({ rank }) => rank === RANK.prose);
    if (scalars.length === 0) continue;
    const hasData = run.some(({ rank }) => rank === RANK.data);
    if (hasData || fillsSection(text, (found[from] as Value).start, (found[to] as Value).end))
      for (const scalar of scalars) scalar.rank = hasData ? RANK.data : RANK.scalar;
  }
}

/** Every value in a text, in one pass. It throws where data is broken or cut off. */
export function scan(text: string, isPrefix: boolean, maxMisses: number): Candidate[] {
  const found: Candidate[] = [];
  const read = valueReader(text);
  const starts = new RegExp(START);
  let fenceEnd = 0;
  let misses = 0;
  /** What is wrong in mid-sentence, which matters only if the text has no other data. */
  let doubt: (() => ParseError) | undefined;

  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    if (misses++ > maxMisses) throw new ParseError("absent", "The text is mostly not JSON");
    const start = match.index + match[0].length - match[0].trimStart().length;
    const first = text[start] ?? "";
    if (first === "`" || first === "~") {
      const fence = start < fenceEnd ? undefined : fenceAt(text, match.index);
      if (!fence) continue;
      fenceEnd = fence.next;
      if (DATA_LANGUAGES.includes(fence.language ?? "")) {
        if (!fence.isClosed && !isPrefix) throw new ParseError("truncated", UNCLOSED);
        continue;
      }
      const body = text.slice(fence.start, fence.end).trim();
      const code = /^[[{]/.test(body) ? valueReader(body)(0) : undefined;
      if (code && !(code instanceof Failure) && code.end === body.length)
        found.push({ value: code.value, start: fence.start, end: fence.end, rank: RANK.code });
      starts.lastIndex = fence.next;
      continue;
    }

    const result = read(start);
    const isBracket = "[{(".includes(first);
    if (result instanceof Failure) {
      if (isBracket) starts.lastIndex = Math.max(result.at, start + 1);
      if (!isBroken(text, start, result)) continue;
      const isAtEnd = text.length - result.at < TOKEN_LENGTH;
      if (isPrefix && isAtEnd) {
        if (result.partial && !found.some(({ rank }) => rank === RANK.data))
          found.push({ value: result.partial, start, end: text.length, rank: RANK.data });
        else if (found.length > 0) (found.at(-1) as Value).end = text.length;
        break;
      }
      if (isPlaced(text, start) || endsLine(text, result.at))
        throw brokenError(text, start, result);
      doubt ??= () => brokenError(text, start, result);
      continue;
    }

    if (!isBracket) {
      result.value = decodeAgain(result.value);
      if (!isContainer(result.value)) {
        if (!/(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, start - 9), start))) continue;
        if (!endsLine(text, result.end)) continue;
        found.push({ ...result, rank: RANK.prose });
        starts.lastIndex = result.end;
        continue;
      }
    }
    const { value, end } = result;
    starts.lastIndex = end;
    const last = found.at(-1);
    const follows = last?.rank === RANK.data && isAdjacent(text, last, result) === true;
    // The next line of JSON Lines needs no closer look.
    const rank = follows && text[end] === "\n" ? RANK.data : rankOf(text, result, follows);
    if (rank === RANK.prose) continue;
    if (follows) misses--;
    if ((follows && text[end] === "\n") || !isFragment(text, result))
      found.push({ value, start, end, rank });
    else if (rank === RANK.data) throw fragmentError(text, start);
    else doubt ??= () => fragmentError(text, start);
  }

  rankScalars(text, found);
  if (doubt && !found.some(({ rank }) => rank >= RANK.scalar)) throw doubt();
  return found;
}
