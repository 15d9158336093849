import { ParseError, quote } from "./errors.js";

export interface Line {
  text: string;
  start: number;
  /** Where the next line starts. */
  next: number;
}

export function lineFrom(text: string, start: number): Line {
  const found = text.indexOf("\n", start);
  const end = found < 0 ? text.length : found;
  const line = text.slice(start, text[end - 1] === "\r" && end > start ? end - 1 : end);
  return { text: line, start, next: found < 0 ? end : end + 1 };
}

/** Words that end as a sentence or a label does, with none of the separators of a data row. */
export function isSentence(line: string): boolean {
  const words = line.trim();
  return words.includes(" ") && /[.:!?>]$/.test(words) && !/\t|[,;](?! |\d{3}\b)/.test(words);
}

/** A count such as "(3 rows)" or "2 rows in set", which database clients print under a table. */
export const ROW_COUNT = /^\(?(\d+) (?:rows?|records?|results?)\b/i;

/** Rows and YAML have no closing bracket, so only a notice can show that their end is missing. */
export function checkNotTruncated(after: string): void {
  const notice = /(?<!not )\btruncated\b(?!\W{0,3}(?:false|no)\b)/i.exec(after);
  if (!notice) return;
  const { text } = lineFrom(after, after.lastIndexOf("\n", notice.index) + 1);
  throw truncated(`The text says ${quote(text.trim(), 160)}`);
}

export function truncated(cause: string): ParseError {
  const advice = "Get the rest, or pass { partial: true } to read what is there";
  return new ParseError("truncated", `${cause}. ${advice}`);
}
