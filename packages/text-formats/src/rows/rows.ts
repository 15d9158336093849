import type { BlockOptions } from "../text/blocks.js";
import { lineAt, ParseError } from "../text/errors.js";
import { setField } from "../text/values.js";
import { type Cell, type CellOptions, typeColumns } from "./cells.js";

export type Row = Record<string, Cell>;

export interface TableOptions extends CellOptions, BlockOptions {
  /** Names for the columns of data that has no header. */
  columns?: string[];
  /** Reads rows with too few cells or too many. */
  ragged?: boolean;
  /** Whether to keep a last row named "Total", which would double a sum. */
  total?: boolean;
  /** Reads a text that is cut off. */
  partial?: boolean;
}

export const TABLE_OPTIONS = [
  "text",
  "decimal",
  "columns",
  "ragged",
  "total",
  "partial",
  "index",
] as const;
export const MAX_COLUMNS = 2000;

/** A row's cells, and its offset in the text. */
export interface RawRow {
  cells: string[];
  start: number;
}

/** A repeated name gets a number, so that no column hides another. */
function uniqueNames(header: string[], width: number): string[] {
  const given = Array.from({ length: width }, (_, at) => header[at]?.trim() || `column_${at + 1}`);
  const taken = new Set(given);
  const counts = new Map<string, number>();
  return given.map((name) => {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && taken.has(`${name}_${count}`)) count++;
    counts.set(name, count);
    return count === 1 ? name : `${name}_${count}`;
  });
}

export function tooWide(): ParseError {
  return new ParseError("limit", `A row has more than ${MAX_COLUMNS} cells`);
}

function withoutTotal(text: string, body: RawRow[], { total }: TableOptions): RawRow[] {
  const last = body.at(-1);
  if (total || !last || body.length < 3) return body;
  if (!/^\W{0,4}(?:grand )?totals?\W{0,4}$/i.test(last.cells[0] ?? "")) return body;
  if (total === false) return body.slice(0, -1);
  const advice = "Pass { total: false } to leave it out, or { total: true } to keep it";
  throw new ParseError(
    "ambiguous",
    `Line ${lineAt(text, last.start)} looks like a total. ${advice}`,
  );
}

/** Objects keyed by the first row, or by `options.columns`. */
export function toRows(
  text: string,
  all: RawRow[],
  options: TableOptions,
  prefersComma = false,
): Row[] {
  const header = options.columns ?? all[0]?.cells ?? [];
  const body = withoutTotal(text, options.columns ? all : all.slice(1), options);
  let width = header.length;
  for (const { cells, start } of body) {
    if (cells.length === header.length) continue;
    width = Math.max(width, cells.length);
    if (options.ragged) continue;
    const cause = `Line ${lineAt(text, start)} has ${cells.length} cells, and the header has ${header.length}`;
    throw new ParseError("malformed", `${cause}. Pass { ragged: true } to read such rows`);
  }
  if (width > MAX_COLUMNS) throw tooWide();
  if (width * body.length > 4 * text.length + 100_000)
    throw new ParseError("limit", "The rows are too uneven to be a table");

  const columns = uniqueNames(header, width)
    .map((name, at) => ({ name, cells: body.map(({ cells }) => cells[at]) }))
    // A delimiter at the end of every line makes a column with no name and no content.
    .filter(({ cells }, at) => header[at]?.trim() || cells.some((cell) => cell?.trim()));
  const rows = body.map((): Row => ({}));
  typeColumns(columns, options, prefersComma).forEach((cells, at) => {
    const name = columns[at]?.name ?? "";
    for (let row = 0; row < rows.length; row++)
      setField(rows[row] as Row, name, cells[row] ?? null);
  });
  return rows;
}
