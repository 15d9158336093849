import type { Block } from "./blocks.js";
import { isSentence, lineFrom } from "./prose.js";
import type { Span } from "./reader.js";

const MAX_PROSE_LINES = 20;
/** "Allowed source ranges:" may be a key. "Here are the ranges:" is not. */
const SMALL_WORD = /\b(?:is|are|was|the|here|found|following|contents of|results? (?:of|for))\b/i;

function isProse(line: string, below: string): boolean {
  if (!/^[A-Z<]/.test(line) || !isSentence(line)) return false;
  if (line.includes(": ")) return line.indexOf(": ") > 40;
  return !line.endsWith(":") || (SMALL_WORD.test(line) && !below.startsWith(" "));
}

/** The indented document in a block, without the sentences above and below it. */
export function documentIn(text: string, block: Block): Span {
  let { start, end } = block;
  if (block.language !== undefined) return { start, end };
  for (let at = start, count = 0; at < end && count < MAX_PROSE_LINES; count++) {
    const line = lineFrom(text, at);
    at = line.next;
    if (isProse(line.text, text.slice(at, at + 1))) start = at;
    else if (line.text.trim()) break;
  }
  for (let at = end, count = 0; count < MAX_PROSE_LINES; count++) {
    at = text.lastIndexOf("\n", at - 2) + 1;
    if (at <= start) break;
    const line = lineFrom(text, at).text;
    if (isProse(line, "") && !line.endsWith(":")) end = at;
    else if (line.trim()) break;
  }
  return { start, end };
}
