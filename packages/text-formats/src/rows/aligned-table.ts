// Tables whose columns are only lined up with spaces, as command-line tools print them.
import { lineAt, ParseError } from "../text/errors.js";
import { type Line, lineFrom, ROW_COUNT } from "../text/prose.js";
import { MAX_COLUMNS, tooWide } from "./rows.js";
import type { RawTable } from "./ruled-table.js";

const startsOf = (line: string, pattern: RegExp) =>
  [...line.matchAll(pattern)].map(({ index }) => index);

function cellsAt(line: string, starts: number[], isLeftAligned: boolean): string[] | undefined {
  const cells: string[] = [];
  for (let index = 0; index < starts.length; index++) {
    const at = index === 0 ? 0 : (starts[index] as number);
    const raw = line.slice(at, starts[index + 1]);
    const cell = raw.trim();
    if (at > 0 && at < line.length && !line.startsWith("  ", at - 2)) return undefined;
    if (isLeftAligned && index > 0 && cell && raw[0] === " ") return undefined;
    cells.push(cell);
  }
  return cells;
}

function readRows(text: string, header: Line, from: number, starts: number[], isLeft: boolean) {
  if (starts.length > MAX_COLUMNS) throw tooWide();
  const read = ({ text: line, start }: Line) => {
    // Wide characters shift the columns, but the gaps still part the cells.
    const cells = cellsAt(line, starts, isLeft) ?? line.trim().split(/ {2,}/);
    if (
      cells.length === starts.length &&
      (starts.length === 1 || line.length > (starts[1] ?? 0) || line.includes("  "))
    )
      return { cells, start };
    throw new ParseError(
      "malformed",
      `Line ${lineAt(text, start)} does not line up with the header`,
    );
  };
  const rows = [read(header)];
  let end = from;
  for (let line = lineFrom(text, end); line.text.trim(); line = lineFrom(text, end)) {
    if (/^(?:```|~~~|<\/|<error>)/.test(line.text)) break;
    if (ROW_COUNT.test(line.text) && !line.text.includes("  ")) break;
    if (rows.length * starts.length > 4 * text.length) throw tooWide();
    rows.push(read(line));
    end = line.next;
  }
  return { rows, start: header.start, end };
}

/** A header with a run of dashes under each name. */
export function dashedTable(text: string, rule: Line, header?: Line): RawTable | undefined {
  if (!header?.text.trim() || !/^[- ]+$/.test(rule.text) || /- -/.test(rule.text)) return undefined;
  const starts = startsOf(rule.text, /-+/g);
  // One run of dashes underlines a heading, unless the name is indented as psql does it.
  if (starts.length === 1 && !/^ +\S/.test(header.text)) return undefined;
  return readRows(text, header, rule.next, starts, false);
}

/** A header in capitals, with two spaces or more between its names. */
export function capitalsTable(text: string, header: Line): RawTable | undefined {
  const names = header.text.trimEnd();
  if (!/^[A-Z][A-Z\d _()%/.:-]*$/.test(names) || !names.includes("  ")) return undefined;
  if (/^[-= ]*-[- ]*$/.test(lineFrom(text, header.next).text.slice(0, 200))) return undefined;
  return readRows(text, header, header.next, startsOf(names, /(?<=^| {2})\S/g), true);
}
