import Papa from "papaparse";
import { type Block, findBlock, UNCLOSED } from "../text/blocks.js";
import { absent, lineAt, ParseError, placeOf } from "../text/errors.js";
import { checkNotTruncated, isSentence, lineFrom, ROW_COUNT, truncated } from "../text/prose.js";
import { type Found, parserOf } from "../text/reader.js";
import { findHeader, type Header } from "./csv-header.js";
import { type RawRow, type Row, TABLE_OPTIONS, type TableOptions, toRows } from "./rows.js";

export interface CsvOptions extends TableOptions {
  delimiter?: string;
}

const MAX_NOTE_LINES = 50;

/**
 * Where the first badly quoted cell starts, or -1. Papa Parse would read on past it,
 * in time that grows with the square of the line's length.
 */
function findBadQuote(csv: string, delimiter: string): number {
  for (let at = csv.indexOf('"'); at >= 0; at = csv.indexOf('"', at + 1)) {
    if (at > 0 && csv[at - 1] !== "\n" && !csv.endsWith(delimiter, at)) continue;
    const start = at;
    do at = csv.indexOf('"', at + 1);
    while (at >= 0 && csv[at + 1] === '"' && ++at);
    if (at < 0) return start;
    let next = at + 1;
    while (csv[next] === " " || csv[next] === "\r") next++;
    if (next < csv.length && csv[next] !== "\n" && !csv.startsWith(delimiter, next)) return start;
  }
  return -1;
}

/** Where the sentences and counts below the rows start. */
function notesStart(text: string, { start, delimiter, isSingleColumn }: Header): number {
  let end = text.length;
  let at = text.length;
  for (let count = 0; count < MAX_NOTE_LINES; count++) {
    at = text.lastIndexOf("\n", at - 2) + 1;
    if (at <= start) break;
    const line = lineFrom(text, at).text;
    const hasCells = isSingleColumn || line.includes(delimiter);
    const isProse = isSentence(line) || ROW_COUNT.test(line) || line.startsWith("# ");
    if (line.trim() === "") end = at;
    else if (line.endsWith('"') || (hasCells && !isProse)) break;
    // Directly below a row, any other line may be a row that has lost cells.
    else if (
      end === lineFrom(text, at).next &&
      isProse &&
      (!hasCells || /^\(\d+ rows?\)$/.test(line))
    )
      end = at;
  }
  return end;
}

/** Papa Parse tells where a row ends only to a callback, which doubles its time. */
function rowEnd(csv: string, from: number, cells: string[]): number {
  const content = cells.join("");
  let end = csv.indexOf("\n", from);
  for (let at = content.indexOf("\n"); at >= 0; at = content.indexOf("\n", at + 1))
    end = csv.indexOf("\n", end + 1);
  return end < 0 ? csv.length : end;
}

function split(text: string, header: Header, end: number, partial = false): RawRow[] {
  const { start, delimiter, isSingleColumn } = header;
  let csv = text.slice(start, end).replace(/\r?\n$/, "");
  const bad = findBadQuote(csv, delimiter);
  if (bad >= 0) {
    const cause = `The quoted cell at ${placeOf(text, start + bad)}`;
    if (
      csv
        .slice(bad + 1)
        .replaceAll('""', "")
        .includes('"')
    )
      throw new ParseError("malformed", `${cause} goes on after its closing quote`);
    if (!partial) throw truncated(`${cause} is never closed`);
    csv = csv.slice(0, Math.max(0, csv.lastIndexOf("\n", bad)));
  }
  const rows: RawRow[] = [];
  let from = 0;
  for (const cells of Papa.parse<string[]>(csv, { delimiter, newline: "\n" }).data) {
    const to = rowEnd(csv, from, cells);
    // Lines may end both ways in one text, so the carriage return is dropped here.
    if (csv[to - 1] === "\r" && csv[to - 2] !== '"') cells.push((cells.pop() ?? "").slice(0, -1));
    if (isSingleColumn || cells[0]?.trim() || cells.join("").trim())
      rows.push({ cells, start: start + from });
    from = to + 1;
  }
  return rows;
}

function blockOf(text: string, options: CsvOptions): Block {
  // A fence or a tag after an open quote is inside a cell.
  const mark = text.includes('"') ? text.search(/^(?:```|~~~|<)/m) : -1;
  const isInCell = mark > 0 && text.slice(0, mark).split('"').length % 2 === 0;
  if (isInCell) return { start: 0, end: text.length, isClosed: true };
  return findBlock(text, ["csv", "tsv"], options);
}

export function readCsv(whole: string, options: CsvOptions): Found<Row[]> {
  const block = blockOf(whole, options);
  if (!block.isClosed && !options.partial) throw truncated(UNCLOSED);
  const text = whole.slice(0, block.end);
  const header = findHeader(text, block.start, options.delimiter);
  if (!header) throw absent("CSV", whole);
  const end = notesStart(text, header);
  if (!options.partial) checkNotTruncated(whole.slice(end));
  const rows = split(text, header, end, options.partial);
  const names = rows[0]?.cells ?? [];
  if (!options.columns && !options.delimiter && names.every((name) => /^-?[\d.]+$/.test(name))) {
    const cause = `Line ${lineAt(text, header.start)} holds only numbers`;
    const advice = "Pass { columns: […] } if there is no header, or the delimiter if this is one";
    throw new ParseError("ambiguous", `${cause}. ${advice}`);
  }
  if (options.partial && (rows.at(-1)?.cells.length ?? 0) < names.length) rows.pop();
  // Pages that were joined repeat the header.
  const isData = ({ cells }: RawRow, at: number) =>
    at === 0 || cells[0] !== names[0] || names.length < 2 || cells.join("\n") !== names.join("\n");
  const data = options.columns ? rows : rows.filter(isData);
  const value = toRows(text, data, options, header.delimiter.startsWith(";"));
  return { value, spans: [{ start: header.start, end }] };
}

export const parseCsv = parserOf<CsvOptions, Row[]>(
  "parse.csv",
  [...TABLE_OPTIONS, "delimiter"],
  readCsv,
);
