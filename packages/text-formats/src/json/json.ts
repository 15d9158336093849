import { absent } from "../text/errors.js";
import { type Found, parserOf } from "../text/reader.js";
import { RANK, type Rank } from "./placement.js";
import { parseNatively } from "./read-value.js";
import { type Candidate, decodeAgain, scan } from "./scan.js";

export interface JsonOptions {
  /** Gives an array of the text's values, however many there are. */
  all?: boolean;
}

function candidatesOf(text: string, isPrefix: boolean, maxMisses: number): Candidate[] {
  const whole = parseNatively(text);
  if (whole === undefined) return scan(text, isPrefix, maxMisses);
  return [{ value: decodeAgain(whole), start: 0, end: text.length, rank: RANK.data }];
}

/** `maxMisses` bounds how many brackets and lines that are not data it looks at. */
export function readJson(
  text: string,
  options: JsonOptions,
  isPrefix = false,
  maxMisses = Infinity,
): Found & { rank: Rank } {
  const { all } = options;
  const candidates = candidatesOf(text, isPrefix, maxMisses);
  const rank = candidates.reduce<Rank>(
    (best, { rank }) => Math.max(best, rank) as Rank,
    RANK.prose,
  );
  if (rank === RANK.prose && (!all || text.trim())) throw absent("JSON", text);
  const spans = candidates.filter((candidate) => candidate.rank === rank);
  const values = spans.map(({ value }) => value);
  // A message with data in tags may itself have been encoded as a JSON string.
  const [first] = values;
  if (values.length === 1 && typeof first === "string" && /^<[\w-]+>\n[[{]/m.test(first))
    return { source: first, ...readJson(first, options, false, maxMisses) };
  return { value: all || values.length > 1 ? values : values[0], spans, rank };
}

export const parseJson = parserOf<JsonOptions, unknown>("parse.json", ["all"], readJson);
