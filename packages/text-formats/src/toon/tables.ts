// The library takes seconds for a megabyte of rows in an interpreter, so large tables of the
// plainest form are read here. Anything else is left to it.
import { exactNumber, type Fields } from "../text/values.js";

const TABLE = /^(\w*)\[(\d+)\]\{([A-Za-z][\w,]*)\}:\n/gm;
const CELL = String.raw`("[^"\\\n]*"|[^\s",:#\\](?:[^\n\t",:\\]*[^\s",:\\])?)`;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d{1,2})?$/i;
const MIN_ROWS = 100;
const MAX_FIELDS = 100;

function cellValue(cell: string): unknown {
  if (cell[0] === '"') return cell.slice(1, -1);
  if (NUMBER.test(cell)) return exactNumber(cell) || 0;
  return cell === "null" ? null : cell === "true" ? true : cell === "false" ? false : cell;
}

function readRows(text: string, from: number, count: number, names: string[]) {
  const pattern = new RegExp(`  ${names.map(() => CELL).join(",")}(?:\n|$)`, "y");
  pattern.lastIndex = from;
  const rows: Fields[] = [];
  while (rows.length < count) {
    const match = pattern.exec(text);
    if (!match) return undefined;
    const row: Fields = {};
    for (let at = 0; at < names.length; at++)
      row[names[at] as string] = cellValue(match[at + 1] as string);
    rows.push(row);
  }
  return /^\s+\S/.test(text.slice(pattern.lastIndex, pattern.lastIndex + 200))
    ? undefined
    : { rows, end: pattern.lastIndex };
}

/** Takes top-level tables out, by key. Each leaves an empty array, and its lines blank. */
export function takeTables(text: string): { rest: string; tables: Map<string, Fields[]> } {
  const tables = new Map<string, Fields[]>();
  let rest = "";
  let at = 0;
  for (const { 0: header, 1: key = "", 2: count, 3: fields = "", index } of text.matchAll(TABLE)) {
    const names = fields.split(",");
    if (Number(count) < MIN_ROWS || names.length > MAX_FIELDS) continue;
    if (new Set(["", "__proto__", ...names]).size < names.length + 2) continue;
    const table = readRows(text, index + header.length, Number(count), names);
    if (!table) continue;
    tables.set(key, table.rows);
    rest += `${text.slice(at, index)}${key}[0]:${"\n".repeat(table.rows.length + 1)}`;
    at = table.end;
  }
  return { rest: rest + text.slice(at), tables };
}
