import { htmlTable } from "../markup/html-table.js";
import { absent, ParseError } from "../text/errors.js";
import { checkNotTruncated, type Line, lineFrom, truncated } from "../text/prose.js";
import { type Found, parserOf } from "../text/reader.js";
import { capitalsTable, dashedTable } from "./aligned-table.js";
import { type Row, TABLE_OPTIONS, type TableOptions, toRows } from "./rows.js";
import { isRule, type RawTable, ruledTable } from "./ruled-table.js";

const MAX_TABLES = 100;

/** The first table of plain text whose header starts between `from` and `to`. */
function textTable(text: string, from: number, to: number): RawTable | undefined {
  let above: Line[] = [];
  for (let at = from; at < to; ) {
    const line = lineFrom(text, at);
    const table = isRule(line.text)
      ? (ruledTable(text, line, above) ?? dashedTable(text, line, above[0]))
      : capitalsTable(text, line);
    if (table) return table;
    above = [line, ...above.slice(0, 3)];
    at = line.next;
  }
  return undefined;
}

function findTable(text: string, index: number): RawTable {
  if (!(index >= 0 && index < MAX_TABLES))
    throw new ParseError("limit", `The index must be from 0 to ${MAX_TABLES - 1}`);
  let html = /<table[\s>]/i.test(text) ? htmlTable(text, 0) : undefined;
  for (let count = 0, at = 0; ; count++) {
    if (html && html.start < at) html = htmlTable(text, at);
    const table = textTable(text, at, html?.start ?? text.length) ?? html;
    if (table && count >= index) return table;
    if (table) at = table.end;
    else if (count === 0) throw absent("table", text);
    else throw new ParseError("absent", `There is no table ${index}: the last is ${count - 1}`);
  }
}

export function readTable(text: string, options: TableOptions): Found<Row[]> {
  const table = findTable(text, options.index ?? 0);
  if (!options.partial) {
    if (table.cut) throw truncated(table.cut);
    checkNotTruncated(text.slice(table.end, table.end + 300));
  }
  return { value: toRows(text, table.rows, options), spans: [table] };
}

export const parseTable = parserOf<TableOptions, Row[]>(
  "parse.table",
  [...TABLE_OPTIONS],
  readTable,
);
