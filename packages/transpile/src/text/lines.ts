import type { Position } from "../types.js";

/** Line ends as the language defines them. */
export const LINE_END = /\r\n|[\n\r\u2028\u2029]/g;
export const LINE_FEED = /\n/g;

export function positionAt(text: string, offset: number, lineEnd = LINE_END): Position {
  let line = 1;
  let lineStart = 0;
  for (const match of text.matchAll(lineEnd)) {
    const next = match.index + match[0].length;
    if (next > offset) break;
    line++;
    lineStart = next;
  }
  return { line, column: offset - lineStart + 1 };
}

/** A column past the end of its line means that end. Undefined when there is no such line. */
export function offsetAt(text: string, position: Position, lineEnd: RegExp): number | undefined {
  let line = 1;
  let start = 0;
  let end = text.length;
  for (const match of text.matchAll(lineEnd)) {
    if (line === position.line) {
      end = match.index;
      break;
    }
    line++;
    start = match.index + match[0].length;
  }
  if (line !== position.line) return undefined;
  return Math.min(start + Math.max(position.column - 1, 0), end);
}
