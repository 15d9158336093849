// Tells data from the brackets of prose, by what stands around them.
import { isContainer } from "../text/values.js";
import type { Failure } from "./literal.js";
import type { Value } from "./read-value.js";

/** How surely a value is the text's data. Only the values of the highest rank are returned. */
export const RANK = { prose: 0, code: 1, inline: 2, scalar: 3, data: 4 } as const;
export type Rank = (typeof RANK)[keyof typeof RANK];

const WINDOW = 120;
const before = (text: string, at: number) => text.slice(Math.max(0, at - WINDOW), at);
const after = (text: string, at: number) => text.slice(at, at + WINDOW);

/** What precedes `at` on its line, without the spaces around it. */
function leadOf(text: string, at: number): string {
  if (at === 0 || text[at - 1] === "\n") return "";
  const near = before(text, at);
  return near.slice(near.lastIndexOf("\n") + 1).trim();
}

const isTag = (lead: string) => lead.endsWith(">") && /<[\w-]+(?: [^<>]*)?>$/.test(lead);
const isLabel = (lead: string) => /(?::\**|[=-]>| =|→)$/.test(lead.slice(-4));
const startsLine = (lead: string) => lead === "" || lead === "\x1e" || isTag(lead);

export function endsLine(text: string, at: number): boolean {
  return at === text.length || text[at] === "\n" || /^[ \t\r]*(?:\n|$|<\/)/.test(after(text, at));
}

/** More than a footnote, a checkbox or a citation could be. */
function isRich(value: unknown): boolean {
  if (!Array.isArray(value)) return isContainer(value) && Object.keys(value).length > 0;
  return value.some((item) => isContainer(item) || typeof item === "string");
}

/** `follows` says that only spaces part the value from the data before it. */
export function rankOf(text: string, { value, start, end }: Value, follows: boolean): Rank {
  const lead = leadOf(text, start);
  const isFirst = follows || startsLine(lead);
  const isLast = endsLine(text, end);
  if (isFirst && isLast) return RANK.data;
  const rest = after(text, end);
  const previous = follows ? "" : (text[start - 1] ?? "");
  // An index, an argument or the text of a link.
  if (/[\w\])]/.test(previous) || rest[0] === "(" || text[start] === "(") return RANK.prose;
  if (/\w\($/.test(lead) || (previous === "=" && /^[,)]/.test(rest))) return RANK.prose;
  const endsSentence = isLast || (rest[0] === "." && endsLine(text, end + 1));
  if (isRich(value)) return isFirst || (endsSentence && isLabel(lead)) ? RANK.data : RANK.inline;
  if (endsSentence && isLabel(lead))
    return Array.isArray(value) && value.length === 1 ? RANK.inline : RANK.data;
  if (isFirst && /^ ?[[{]/.test(rest) && !Array.isArray(value)) return RANK.data;
  return previous === "`" && rest[0] === "`" ? RANK.inline : RANK.prose;
}

/** Whether the value lies inside a larger one, whose start is missing or is not JSON. */
export function isFragment(text: string, { start, end }: Value): boolean {
  if (/^\s*(?:[\]}](?:[\s,\]}]|$)|,\s*(?:[[{"']|$|\w+ ?[:=])|,\r?\n)/.test(after(text, end)))
    return true;
  const lead = before(text, start).trimEnd();
  if (lead.endsWith(",")) return /[\]}"]\s*,$/.test(lead);
  if (lead.endsWith(":")) return /[{,\n]\s*"[^"\n]*":$/.test(lead);
  // The tail of a line of JSON.
  return lead.endsWith("}") && /(?:^|\n)[^{\n]*":[^{\n]*\}$/.test(lead) && lead.length < WINDOW - 2;
}

/** Whether data would stand here: at the start of a line, or after a label. */
export function isPlaced(text: string, at: number): boolean {
  const lead = leadOf(text, at);
  return startsLine(lead) || isLabel(lead);
}

/** Whether what could not be read was meant as data. */
export function isBroken(text: string, start: number, failure: Failure): boolean {
  const opening = after(text, start);
  if (/^["[(\s]*\{\s*\\?["']/.test(opening)) return true;
  if (!/^[[{(]/.test(opening) || !isPlaced(text, start)) return false;
  const items = Array.isArray(failure.partial) ? failure.partial : [];
  if (opening[0] === "(") return items.length > 1 && /^\([^\n]*'/.test(opening);
  if (failure.at === text.length || /^[[{]\s*\n|^\{\s*[\w$]+\s*:/.test(opening)) return true;
  // A link, an interval or a log's prefix closes on its line, and words follow.
  if (/^\[[^[\]\n]*[\])](?:\(| ?\w)/.test(opening)) return false;
  return (
    /^\[[\s[(]*(?:["'{]|[\w.-]+\s*,)/.test(opening) &&
    (items.length > 0 || /["'{]/.test(opening[1] ?? ""))
  );
}

const BOUNDARY = /^(?:#{1,6} |```|~~~|<\/?[\w-]+>$)/;

/** Whether the stretch is all that stands under a heading or a label, or in a fence or tags. */
export function fillsSection(text: string, start: number, end: number): boolean {
  const above = before(text, start).trimEnd();
  const lineAbove = above.slice(above.lastIndexOf("\n") + 1).trim();
  const [lineBelow = ""] = after(text, end).trimStart().split("\n", 1);
  const opens = lineAbove === "" || lineAbove.endsWith(":") || BOUNDARY.test(lineAbove);
  return opens && (lineBelow === "" || BOUNDARY.test(lineBelow.trim()));
}
