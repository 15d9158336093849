import { type DataFormat, GUESSES, type Guess } from "./recognition/guesses.js";
import { ParseError } from "./text/errors.js";
import { isSentence } from "./text/prose.js";
import { normalize, type Span } from "./text/reader.js";

export type TextFormat = DataFormat | "lines" | "prose";

export interface Recognition {
  format: TextFormat;
  /** What `call` gives. Absent for prose, and where there is a `problem`. */
  value?: unknown;
  /** How a script gets `value`: a reader such as `parse.json`, or for lines, `.split("\n")`. */
  call?: string;
  /** The reader's second argument, where one keeps the shape the same for a shorter result. */
  options?: Record<string, unknown>;
  /** The paragraphs around the data, in order, without fences and tags. They are untrusted. */
  prose: string[];
  /** The text was long, so `value` holds only its first records. */
  isSample?: true;
  /** Why the reader refuses the text, such as that it is cut off. */
  problem?: string;
}

const MAX_WHOLE = 256 * 1024;
const PREFIX = 64 * 1024;
/** A text with more prose than this, and more prose than data, is a document with an example. */
const MAX_PROSE = 2000;

function paragraphsOf(text: string): string[] {
  return text
    .replace(/^(?:```|~~~).*$|^<\/?[\w-]+>\r?$/gm, "")
    .split(/\n\r?\n/)
    .map((paragraph) => paragraph.trim())
    .filter((paragraph) => /[\p{L}\p{N}]/u.test(paragraph));
}

function proseAround(text: string, spans: Span[]): string[] {
  const gaps = [0, ...spans.map(({ end }) => end)].map((from, at) =>
    text.slice(from, spans[at]?.start),
  );
  return gaps.filter((gap) => gap.trim()).flatMap(paragraphsOf);
}

/** The notices at the end of a text that is too long to read. */
function closingProse(text: string): string[] {
  const paragraphs = paragraphsOf(text.slice(-MAX_PROSE)).slice(1);
  const last = paragraphs.findLastIndex((paragraph) => !isSentence(paragraph));
  return paragraphs.slice(last + 1);
}

async function attempt(
  guess: Guess,
  whole: string,
  text: string,
  isPrefix: boolean,
): Promise<Recognition | undefined> {
  const { format } = guess;
  const call = `parse.${format}`;
  try {
    const found = await guess.read(text, isPrefix);
    if (!found) return undefined;
    const { value, spans, options, source = text } = found;
    // What follows the data in a prefix may be half a line of it.
    const end = spans.at(-1)?.end ?? 0;
    const isCut = isPrefix && !text.slice(end).includes("\n");
    const prose = proseAround(isCut ? source.slice(0, end) : source, spans);
    const proseSize = prose.join("").length;
    if (proseSize > MAX_PROSE && proseSize * 2 > text.length) return undefined;
    if (isPrefix) prose.push(...closingProse(whole));
    return {
      format,
      value,
      call,
      ...(options && { options }),
      prose,
      ...(isPrefix && { isSample: true }),
    };
  } catch (error) {
    if (!(error instanceof ParseError) || error.reason === "absent") return undefined;
    // A prefix may look broken only because of where it ends.
    if (isPrefix && error.reason !== "ambiguous") return undefined;
    return guess.isSure(text) ? { format, call, prose: [], problem: error.message } : undefined;
  }
}

function linesOrProse(text: string, isPrefix: boolean): Recognition {
  const value = text.split("\n");
  if (isPrefix) value.pop();
  const lines = value.filter((line) => line.trim());
  const wordy = lines.filter(
    (line) => line.length > 300 || (isSentence(line) && !line.endsWith(":")),
  );
  const isDocument = /^(?:```|#{2,6} )/m.test(text) || wordy.length * 3 > lines.length;
  if (lines.length < 2 || isDocument) return { format: "prose", prose: [] };
  return {
    format: "lines",
    value,
    call: '.split("\\n")',
    prose: [],
    ...(isPrefix && { isSample: true }),
  };
}

/** What a text holds. It never rejects, and its work is bounded however long the text is. */
export async function recognize(whole: string): Promise<Recognition> {
  const isPrefix = whole.length > MAX_WHOLE;
  const head = isPrefix ? whole.slice(0, PREFIX) : whole;
  const text = normalize(head);
  for (const guess of GUESSES) {
    const result = await attempt(guess, whole, text, isPrefix).catch(() => undefined);
    if (result) return result;
  }
  return linesOrProse(head, isPrefix);
}
