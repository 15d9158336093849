// Each guess makes a cheap test of the text, loads its reader only if that passes, and then asks
// more of the result than the reader does: a script that calls `parse.csv` knows that it has CSV.
import { readJson } from "../json/json.js";
import { RANK } from "../json/placement.js";
import { findHeader } from "../rows/csv-header.js";
import { findBlock } from "../text/blocks.js";
import { documentIn } from "../text/document.js";
import { lineFrom } from "../text/prose.js";
import type { Found } from "../text/reader.js";
import { isContainer } from "../text/values.js";
import { findToonHeader } from "../toon/header.js";

export type DataFormat = "json" | "csv" | "table" | "yaml" | "xml" | "toon";
export type Guessed = Found & { options?: Record<string, unknown> };

export interface Guess {
  format: DataFormat;
  /** Whether the text looks enough like the format for the reader's error to be worth telling. */
  isSure(text: string): boolean;
  read(text: string, isPrefix: boolean): Promise<Guessed | undefined>;
}

const MAX_MISSES = 2000;

/** A prefix ends in mid-line. */
const wholeLines = (text: string, isPrefix: boolean) =>
  isPrefix ? text.slice(0, text.lastIndexOf("\n") + 1) || text : text;
const withAll = (found: Found, count: number): Guessed =>
  count > 1 ? { ...found, options: { all: true } } : found;

/** JSON inside a line may be a cell or a field of another format, so it is tried last. */
const json = (isInsideLine: boolean): Guess => ({
  format: "json",
  isSure: (text) => isInsideLine && /(?:^|: )[[\s]{0,40}\{\s{0,40}["']/m.test(text),
  async read(text, isPrefix) {
    const { rank, ...found } = readJson(text, {}, isPrefix, MAX_MISSES);
    const { spans, source = text } = found;
    const size = spans.reduce((sum, { start, end }) => sum + end - start, 0);
    const isAlone = spans.some(({ start }) => start === 0 || source[start - 1] === "\n");
    const isLikely = isInsideLine
      ? size * 4 > text.length || (rank === RANK.data && !text.trim().includes("\n"))
      : rank >= RANK.scalar && isAlone;
    return isLikely ? withAll(found, spans.length) : undefined;
  },
});

const toon: Guess = {
  format: "toon",
  isSure: (text) => /^```toon|^\w*\[\d+[|\t]?\]\{/m.test(text),
  async read(text, isPrefix) {
    if (findToonHeader(text) < 0 && !text.includes("```toon")) return undefined;
    const { readToon } = await import("../toon/toon.js");
    return readToon(wholeLines(text, isPrefix), {}, isPrefix);
  },
};

const RULE = /^[-=:+| \u2500-\u257f]{3,}\r?$/m;
const table: Guess = {
  format: "table",
  isSure: (text) => /\|[ :]?---|---\+|─[┼┬]|<table[\s>]/i.test(text),
  async read(text, isPrefix) {
    if (
      !RULE.test(text) &&
      !/<table[\s>]/i.test(text) &&
      !/^[A-Z][A-Z ()%/-]{0,40} {2}[A-Z]/m.test(text)
    )
      return undefined;
    const { readTable } = await import("../rows/table.js");
    const found = readTable(wholeLines(text, isPrefix), { partial: isPrefix });
    return found.value.length > 0 || this.isSure(text) ? found : undefined;
  },
};

const xml: Guess = {
  format: "xml",
  isSure: (text) => /^<\?xml /m.test(text),
  async read(text, isPrefix) {
    if (!/^<[?\w]/m.test(text) || /<!doctype html|<html[\s>]/i.test(text)) return undefined;
    const { readXml } = await import("../markup/xml.js");
    const { arrays, ...found } = readXml(text, {}, isPrefix);
    const [name = "", root] = Object.entries(found.value)[0] ?? [];
    // Tags around a message, and pieces of a web page, are not data.
    const isMarkup =
      !isContainer(root) ||
      "#text" in root ||
      /^(?:table|div|p|ul|ol|body|article|section)$/i.test(name);
    if (isMarkup && !this.isSure(text)) return undefined;
    if (arrays.length === 0) return found;
    return { ...readXml(text, { arrays }, isPrefix), options: { arrays } };
  },
};

const isRecord = (value: unknown): value is object =>
  isContainer(value) &&
  !Array.isArray(value) &&
  Object.keys(value).every((key) => /^[\w$./-]+$/.test(key));

/** Many messages are valid YAML by accident, so it needs nesting or several plain keys. */
function isStructured(value: unknown): boolean {
  if (Array.isArray(value))
    return (
      value.length > 0 && value.every((item) => isRecord(item) && Object.keys(item).length > 1)
    );
  if (!isRecord(value)) return false;
  const keys = Object.keys(value);
  if (/^(?:error|warning|exception|fatal)$/i.test(keys[0] ?? "")) return false;
  return (
    keys.length > 2 ||
    Object.values(value).some(
      (child) => isContainer(child) && (keys.length > 1 || /^[a-z]/.test(keys[0] ?? "")),
    )
  );
}

/** In a prefix, the last record may lack fields. */
function dropLastRecord(value: unknown): void {
  if (Array.isArray(value) && value.length > 1) value.pop();
  else if (isContainer(value)) dropLastRecord(Object.values(value).at(-1));
}

const yaml: Guess = {
  format: "yaml",
  isSure: (text) => /^```ya?ml/m.test(text),
  async read(whole, isPrefix) {
    const text = wholeLines(whole, isPrefix);
    const isFenced = this.isSure(text);
    const { start, end } = documentIn(text, findBlock(text, ["yaml", "yml"], {}));
    const body = text.slice(start, end).trim();
    const opensWithKey = /^(?:(?:#[^\n]*|---|\r?)\n){0,20}(?:- )?[\w$./-]+:\s/.test(body);
    if (!isFenced && !(opensWithKey && body.includes("\n"))) return undefined;
    // In a message such as "title: Fix #12", YAML would drop the end as a comment.
    if (!isFenced && /: [^\n"'#]{0,200}\w #\w/.test(body)) return undefined;
    const { readYaml } = await import("../yaml/yaml.js");
    const { count, ...found } = readYaml(text, { partial: isPrefix });
    if (isPrefix) dropLastRecord(found.value);
    return isFenced || isStructured(found.value) ? withAll(found, count) : undefined;
  },
};

const isName = (cell: string) =>
  /^(?:[\p{L}_#@][\p{L}\p{N} _()%$€/.*#?-]{0,50})?$/u.test(cell) &&
  cell.split(" ").length < 6 &&
  !/\/.*\.|\.$/.test(cell);

function hasCsvHeader(text: string): boolean {
  const block = findBlock(text, ["csv", "tsv"], {});
  if (block.language === "csv" || block.language === "tsv") return true;
  const header = findHeader(text.slice(0, block.end), block.start);
  // Prose has a space after its commas.
  if (!header || header.isSingleColumn || header.delimiter.endsWith(" ")) return false;
  const line = lineFrom(text, header.start);
  const cellsOf = (row: string) =>
    row.split(header.delimiter).map((cell) => cell.replace(/^"|"$/g, ""));
  const names = cellsOf(line.text);
  const below = cellsOf(lineFrom(text, line.next).text);
  const isRepeated = names.some((name, at) => name !== "" && name === below[at]);
  return names.filter(Boolean).length > 1 && names.every(isName) && below.length > 1 && !isRepeated;
}

const csv: Guess = {
  format: "csv",
  isSure: hasCsvHeader,
  async read(text, isPrefix) {
    if (!hasCsvHeader(text)) return undefined;
    const { readCsv } = await import("../rows/csv.js");
    return readCsv(wholeLines(text, isPrefix), { partial: isPrefix });
  },
};

/** A format whose fields can hold another's text comes before that other. */
export const GUESSES = [json(false), toon, xml, yaml, csv, table, json(true)];
