// Tables whose cells are parted by bars: Markdown, and the boxes that database clients draw.
import { lineAt, ParseError } from "../text/errors.js";
import { type Line, lineFrom } from "../text/prose.js";
import type { Span } from "../text/reader.js";
import type { RawRow } from "./rows.js";

export interface RawTable extends Span {
  rows: RawRow[];
  /** What shows that rows are missing. */
  cut?: string | undefined;
}

const BAR = /[|│┃║]/;
const TYPE_NAME =
  /^(?:u?(?:tiny|small|big|huge)?int|varchar|double|float|decimal|bool|date|time|blob|uuid|json|struct|map|enum|str|number|text|[iuf]\d|---|$)/i;

export const isRule = (line: string) =>
  /^[-=:+| \t\u2500-\u257f]+$/.test(line) && /[-=─━═]/.test(line);
const isBorder = (line: string) => isRule(line) && /[+\u2500-\u257f]/.test(line);

function cellsOf(line: string, bar: string, isFramed: boolean): string[] {
  const hasEscape = line.includes("\\|");
  const cells = line.split(hasEscape && bar === "|" ? /(?<!\\)\|/ : bar).map((cell) => cell.trim());
  if (isFramed && cells[0] === "") cells.shift();
  if (isFramed && cells.at(-1) === "") cells.pop();
  return hasEscape ? cells.map((cell) => cell.replaceAll("\\|", "|")) : cells;
}

/** A box does not escape a bar inside a cell, but its own bars stand under the header's. */
function cellsUnder(header: string, line: string, isFramed: boolean): string[] | undefined {
  const bars = [...header.matchAll(new RegExp(BAR, "g"))].map(({ index }) => index);
  if (!bars.every((at) => BAR.test(line[at] ?? ""))) return undefined;
  const cells = [-1, ...bars].map((at, index) => line.slice(at + 1, bars[index]).trim());
  return isFramed ? cells.slice(1, -1) : cells;
}

function wrapped(text: string, start: number): ParseError {
  const cause = `A row near line ${lineAt(text, start)} runs over several lines`;
  return new ParseError("ambiguous", `${cause}. Ask the tool for CSV or JSON`);
}

/** The table whose header ends at `rule`. `above` holds the lines before it, nearest first. */
export function ruledTable(text: string, rule: Line, above: Line[]): RawTable | undefined {
  let [header, top] = above;
  if (!header || !BAR.test(header.text) || isRule(header.text)) return undefined;
  const isBox = isBorder(rule.text);
  const isFramed = BAR.test(header.text.trimStart()[0] ?? "") && !/^-+\+/.test(rule.text);
  if (!isBox && !rule.text.includes("|")) return undefined;
  // Some clients print each column's type under its name.
  const borderAt = isBox ? above.findIndex((line) => isBorder(line.text)) : -1;
  if (borderAt > 1 && above.slice(0, borderAt).every((line) => BAR.test(line.text))) {
    const types = header.text.split(BAR);
    if (!types.every((type) => TYPE_NAME.test(type.trim()))) throw wrapped(text, header.start);
    [header, top] = above.slice(borderAt - 1) as [Line, Line];
  }
  const headerText = header.text;
  const barOf = (line: string) => BAR.exec(line)?.[0];
  const names = cellsOf(headerText.replaceAll("┆", "│"), barOf(headerText) ?? "|", isFramed);
  const rows = [
    { cells: names.map((name) => name.replace(/^(\*\*|`)(.+)\1$/, "$2")), start: header.start },
  ];
  const frame = isBox && top && isBorder(top.text) ? top : undefined;
  const endsInBar = isFramed && BAR.test(headerText.trimEnd().at(-1) ?? "");

  let end = rule.next;
  let last = rule.text;
  let cut: string | undefined;
  /** How many rows stood above each border. */
  const borders: number[] = [];
  for (let line = lineFrom(text, end); end < text.length; line = lineFrom(text, end)) {
    const bar = barOf(line.text);
    if (isBox && isBorder(line.text)) borders.push(rows.length - 1);
    else if (!bar) break;
    else if (isBox && /^\W+\d+ rows\b[^│|]*[│|]$/.test(line.text) && isBorder(last)) {
      if (line.text.includes("shown")) cut = "The table shows only a part of its rows or columns";
    } else {
      let cells = cellsOf(isBox ? line.text.replaceAll("┆", "│") : line.text, bar, isFramed);
      if (isBox && cells.length !== names.length)
        cells = cellsUnder(headerText, line.text, isFramed) ?? cells;
      // psql marks a cell that goes on in the next line with a plus, and leaves the others blank.
      if (isBox && !isFramed && cells.filter(Boolean).length === 1 && /\+(?:\||$)/.test(last))
        throw wrapped(text, line.start);
      if (isBox && cells.every((cell) => cell === "·" || cell === "…"))
        cut = "The table leaves rows out";
      else rows.push({ cells, start: line.start });
    }
    last = line.text;
    end = line.next;
  }

  const groups = [...new Set(borders)];
  if (groups.length > 1 && groups.length < rows.length - 1) throw wrapped(text, header.start);
  if (endsInBar && rows.length > 1 && !isRule(last) && !BAR.test(last.trimEnd().at(-1) ?? "")) {
    cut = `The row at line ${lineAt(text, rows.pop()?.start ?? 0)} is cut off`;
  } else if (frame && !isBorder(last)) cut = "The table has no bottom border, so it is cut off";
  return { rows, start: (frame ?? header).start, end, cut };
}
