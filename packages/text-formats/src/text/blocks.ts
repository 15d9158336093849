import { lineAt, ParseError } from "./errors.js";
import type { Span } from "./reader.js";

/** The body of a Markdown fence or of a pair of tags, or else the whole text. */
export interface Block extends Span {
  /** A fence's language, in lower case. */
  language?: string;
  isClosed: boolean;
}

export interface BlockOptions {
  /** Which one to read, from 0, where the text holds several. */
  index?: number;
}

export const PLAIN_LANGUAGES = ["", "text", "txt", "plain", "plaintext", "output"];

/** The fence that opens on the line at `start`, and where the text goes on after it. */
export function fenceAt(text: string, start: number): (Block & { next: number }) | undefined {
  const opening = /( {0,8})(`{3,}(?!`)|~{3,}(?!~))[ \t]{0,8}([\w+#-]{0,30})[^`\n]{0,200}\n/y;
  opening.lastIndex = start;
  const [, indent = "", marks, label = ""] = opening.exec(text) ?? [];
  if (marks === undefined) return undefined;
  const body = { start: opening.lastIndex, language: label.toLowerCase() };
  const closing = /^( *)(`{3,}|~{3,})[ \t]*$/gm;
  closing.lastIndex = body.start;
  for (let match = closing.exec(text); match; match = closing.exec(text))
    if (match[2]?.startsWith(marks) && (match[1] ?? "").length <= indent.length + 1)
      return { ...body, end: match.index, isClosed: true, next: closing.lastIndex };
  return { ...body, end: text.length, isClosed: false, next: text.length };
}

function fencesOf(text: string): Block[] {
  const fences: Block[] = [];
  if (!text.includes("```") && !text.includes("~~~")) return fences;
  const marks = /^(?:```|~~~)/gm;
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const fence = fenceAt(text, match.index);
    if (!fence) continue;
    fences.push(fence);
    marks.lastIndex = fence.next;
  }
  return fences;
}

/** A warning names the tags in mid-sentence, so only tags on lines of their own count. */
function taggedBlock(text: string, isWrapper: RegExp): Block | undefined {
  const opening = text.includes("<") && /^<([\w-]{1,100})(?: [^<>\n]{0,200})?>\r?\n/m.exec(text);
  if (!opening || !isWrapper.test(opening[1] ?? "")) return undefined;
  const start = opening.index + opening[0].length;
  // The last one, since the data may hold such a line too.
  const end = text.lastIndexOf(`\n</${opening[1]}>`) + 1;
  return end >= start
    ? { start, end, isClosed: true }
    : { start, end: text.length, isClosed: false };
}

/** Where to look for data in one of `languages`. `isWrapper` says which tags only surround data. */
export function findBlock(
  text: string,
  languages: string[],
  { index }: BlockOptions,
  isWrapper = /./,
): Block {
  const fences = fencesOf(text);
  const among = (names: string[]) => fences.filter(({ language = "" }) => names.includes(language));
  const named = among(languages);
  const blocks = named.length > 0 ? named : among(PLAIN_LANGUAGES);
  if (blocks.length === 0)
    blocks.push(taggedBlock(text, isWrapper) ?? { start: 0, end: text.length, isClosed: true });
  if (blocks.length > 1 && index === undefined) {
    const lines = blocks.slice(0, 2).map(({ start }) => lineAt(text, start));
    const cause = `The text has ${blocks.length} fenced blocks, the first two at lines ${lines.join(" and ")}`;
    throw new ParseError("ambiguous", `${cause}. Pass { index: 0 } for the first`);
  }
  const block = blocks[index ?? 0];
  if (!block) throw new ParseError("absent", `There is no block ${index}: the first is 0`);
  return block;
}

export const UNCLOSED = "The text ends before its closing fence or tag";
