import { decodeHTML } from "entities/decode";
import { MAX_COLUMNS, type RawRow, tooWide } from "../rows/rows.js";
import type { RawTable } from "../rows/ruled-table.js";
import { ParseError } from "../text/errors.js";

/** A tag, and the text up to the next one. */
const TAG =
  /<(?:(\/?)([a-zA-Z][\w:-]*)(?![\w:-])((?:[^<>"']+(?![^<>"'])|"[^"]{0,8000}"|'[^']{0,8000}'|["'](?=[^<>"']*>)){0,200})>|(!--))?([^<]*)/g;
const BREAKS = new Set(["br", "p", "div", "li", "tr", "td", "th"]);

interface HtmlCell {
  text: string;
  columns: number;
  rows: number;
}
interface HtmlRow {
  cells: HtmlCell[];
  start: number;
  isHeader: boolean;
}

function spanOf(attributes: string, pattern: RegExp): number {
  return (attributes && Number(pattern.exec(attributes)?.[1])) || 1;
}

function textOf({ text }: HtmlCell): string {
  const spaced = text.replace(/[ \t\r\n]+/g, " ");
  return (spaced.includes("&") ? decodeHTML(spaced) : spaced).trim();
}

/** Repeats a cell in each column and row that it spans. */
function spread(rows: HtmlRow[], maxCells: number): RawRow[] {
  const grid = rows.map(({ start }): RawRow => ({ cells: [], start }));
  let count = 0;
  rows.forEach(({ cells }, top) => {
    const own = (grid[top] as RawRow).cells;
    let left = 0;
    for (const cell of cells) {
      while (own[left] !== undefined) left++;
      const text = textOf(cell);
      const bottom = Math.min(top + cell.rows, rows.length);
      count +=
        (left + cell.columns > own.length + 1 ? left + cell.columns : cell.columns) *
        (bottom - top);
      if (left + cell.columns > MAX_COLUMNS) throw tooWide();
      if (count > maxCells) throw new ParseError("limit", "The table's cells span too many others");
      for (let row = top; row < bottom; row++)
        for (let at = left; at < left + cell.columns; at++) (grid[row] as RawRow).cells[at] = text;
    }
  });
  return grid;
}

/** Several rows of headings become one, as in "Price net". */
function joinHeadings(grid: RawRow[], count: number): RawRow[] {
  const [first] = grid;
  if (!first || count < 2) return grid;
  const headings = grid.slice(0, count);
  const cells = first.cells.map((_, at) =>
    [...new Set(headings.map((row) => row.cells[at]))].join(" "),
  );
  return [{ cells, start: first.start }, ...grid.slice(count)];
}

/** The first table from `from` on. A table inside a cell counts as that cell's text. */
export function htmlTable(text: string, from: number): RawTable | undefined {
  const tags = new RegExp(TAG);
  tags.lastIndex = from;
  const rows: HtmlRow[] = [];
  let [start, end, depth] = [-1, -1, 0];
  let row: HtmlRow | undefined;
  let cell: HtmlCell | undefined;

  for (let tag = tags.exec(text); tag; tag = tags.exec(text)) {
    const name = tag[2]?.toLowerCase();
    let content = tag[5] ?? "";
    if (tag[4] || (!tag[1] && (name === "script" || name === "style"))) {
      const closing = tag[4] ? /-->([^<]*)/g : /<\/(?:script|style)>([^<]*)/gi;
      closing.lastIndex = tag.index;
      content = closing.exec(text)?.[1] ?? "";
      tags.lastIndex = closing.lastIndex || text.length;
    } else if (name === "table") {
      if (!tag[1] && depth++ === 0) start = tag.index;
      if (tag[1] && depth > 0 && --depth === 0) {
        end = tags.lastIndex - content.length;
        if (rows.length > 0) break;
      }
    } else if (depth === 1 && (name === "td" || name === "th" || name === "tr")) {
      cell = undefined;
      if (name === "tr") row = undefined;
      else if (!tag[1]) {
        row ??= { cells: [], start: tag.index, isHeader: true };
        if (row.cells.length === 0) rows.push(row);
        const attributes = tag[3] ?? "";
        const columns = spanOf(attributes, /\scolspan=["']?(\d+)/i);
        cell = { text: "", columns, rows: spanOf(attributes, /\srowspan=["']?(\d+)/i) };
        row.cells.push(cell);
        row.isHeader &&= name === "th";
      }
    } else if (name === undefined) content = `<${content}`;
    else if (BREAKS.has(name)) content = ` ${content}`;
    if (cell) cell.text += content;
  }

  if (rows.length === 0) return undefined;
  if (depth > 0 && row) rows.pop();
  const headings = rows.findIndex(({ isHeader }) => !isHeader);
  const grid = joinHeadings(spread(rows, 4 * text.length + 10_000), headings);
  if (depth === 0) return { rows: grid, start, end };
  return { rows: grid, start, end: text.length, cut: "The text ends before </table>" };
}
