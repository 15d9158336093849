// Gives each column one type, so that no column mixes numbers with numeric strings.
import { ParseError, quote } from "../text/errors.js";

export type Cell = string | number | boolean | null;
type Mark = "." | ",";

export interface CellOptions {
  /** Columns to keep as text, or `true` for all. */
  text?: boolean | string[];
  /** The decimal mark, for numbers such as 1,234. */
  decimal?: Mark;
}

export interface Column {
  name: string;
  /** A short row leaves a hole. */
  cells: (string | undefined)[];
}

const MISSING = String.raw`(?:NULL|null|None|NaN|nan|N/A|n/a|NA|\\N|<none>|<NA>)?`;
const IS_MISSING = new RegExp(`^${MISSING}$`);
const INTEGER = String.raw`-?(?:0|[1-9]\d*)`;
const cellOf = (pattern: string) => new RegExp(`^(?:${pattern}|${MISSING})$`);

/** An exponent needs a point or a sign, since 1234e56 is more often a hash than a number. */
const PLAIN = cellOf(String.raw`${INTEGER}(?:\.\d+(?:[eE][+-]?\d{1,3})?|[eE][+-]\d{1,3})?|-?\.\d+`);
const WHOLE = cellOf(INTEGER);
const BOOLEAN = cellOf("true|false|True|False|TRUE|FALSE");
const grouped = (group: string, mark: string) =>
  cellOf(
    String.raw`(?:${INTEGER}|-?[1-9]\d{0,2}(?:[${group}'’\u00a0\u202f]\d{3}){1,5})(?:[${mark}]\d+)?`,
  );
const WITH_MARK = { ".": grouped(",", "."), ",": grouped(".", ",") };
/** Names of columns whose digits are a spelling: version 1.10 is not 1.1. */
const SPELT = /(?:^|[\W_])(?:version|zip|zipcode|postcode|postal|phone)(?:$|[\W_])/i;

const fits = (cells: string[], pattern: RegExp) => cells.every((cell) => pattern.test(cell));

interface Reading extends Column {
  /** Its cells, trimmed. */
  values: string[];
  /** The decimal marks with which it reads as numbers. */
  marks: Mark[];
  isPlain: boolean;
}

/** A typographer's minus, and an accountant's (1.50) and 1.50-. */
const NEGATIVE = /^(?:−(.+)|\((\d[\d.,]{0,30}[.,]\d+)\)|(\d[\d.,]{0,30}[.,]\d+)-)$/;

function readingOf(column: Column): Reading {
  let values = column.cells.map((cell = "") => cell.trim());
  if (fits(values, WHOLE)) return { ...column, values, marks: [".", ","], isPlain: true };
  let isPlain = fits(values, PLAIN);
  if (!isPlain && values.every((cell) => /^[-−(]?\d/.test(cell) || IS_MISSING.test(cell))) {
    values = values.map((cell) => cell.replace(NEGATIVE, "-$1$2$3"));
    isPlain = fits(values, PLAIN);
  }
  const marks = ([".", ","] as const).filter(
    (mark) => (isPlain && mark === ".") || fits(values, WITH_MARK[mark]),
  );
  return { ...column, values, marks, isPlain };
}

function markOf(column: Reading, all: Reading[], prefersComma: boolean): Mark | undefined {
  const { marks, values, isPlain } = column;
  const example =
    marks.length > 0 && values.find((cell) => cell.includes(",") || cell.includes("."));
  if (!example) return marks[0];
  if (marks.length === 1) {
    // Outside a file with semicolons, "1,2" may be a list. Three dots may be an IP address.
    if (marks[0] === "." || prefersComma || values.some((cell) => /\..*,/.test(cell)))
      return marks[0] === "," && !values.some((cell) => cell.includes(",")) ? undefined : marks[0];
    if (!values.some((cell) => cell.includes(","))) return undefined;
  } else {
    const shown = new Set(all.flatMap((other) => (other.marks.length === 1 ? other.marks : [])));
    if (shown.size === 1 && (shown.has(".") || prefersComma)) return [...shown][0];
    if (isPlain && !prefersComma && !shown.has(",")) return ".";
  }
  const name = quote(column.name);
  const advice = `Pass { decimal: "." } or { decimal: "," } for the decimal mark, or { text: [${name}] }`;
  throw new ParseError(
    "ambiguous",
    `${quote(example)} in column ${name} can be read in two ways. ${advice}`,
  );
}

function numbersOf({ values, isPlain }: Reading, mark: Mark): (number | null)[] | undefined {
  const separators = mark === "." ? /[,'’\u00a0\u202f]/g : /[.'’\u00a0\u202f]/g;
  const isReady = isPlain && mark === ".";
  let isRounded = false;
  const numbers = values.map((cell) => {
    const number = Number(isReady ? cell : cell.replace(separators, "").replace(",", "."));
    if (number === 0 ? cell === "" : Number.isNaN(number)) return null;
    if (Math.abs(number) > Number.MAX_SAFE_INTEGER && !/e/i.test(cell)) isRounded = true;
    return number;
  });
  return isRounded ? undefined : numbers;
}

/** One stray word would turn a column of numbers into strings, which add up to nonsense. */
function checkNoStray({ name, values }: Reading): void {
  const strays: string[] = [];
  for (const cell of values)
    if (!PLAIN.test(cell) && strays.push(cell) * 10 > values.length) return;
  const numbers = values.filter((cell) => !IS_MISSING.test(cell)).length - strays.length;
  // Digits with a leading zero, or with a letter, show that the column holds codes.
  if (
    strays[0] === undefined ||
    numbers < 9 * strays.length ||
    strays.some((cell) => /^\d\w*$/.test(cell))
  )
    return;
  const cause = `Column ${quote(name)} holds numbers, and also ${quote(strays[0])}`;
  throw new ParseError("ambiguous", `${cause}. Pass { text: [${quote(name)}] } to get strings`);
}

/** `prefersComma` is for files with semicolons, which come from where the comma is the mark. */
export function typeColumns(
  columns: Column[],
  { text = false, decimal }: CellOptions,
  prefersComma: boolean,
): (Cell | undefined)[][] {
  const kept = Array.isArray(text) ? text : [];
  const unknown = kept.find((name) => !columns.some((column) => column.name === name));
  if (unknown !== undefined) throw new ParseError("absent", `There is no column ${quote(unknown)}`);
  const readings = columns.map((column) =>
    text === true || kept.includes(column.name) || SPELT.test(column.name)
      ? undefined
      : readingOf(column),
  );
  // Two columns are enough to show each mark that the table uses.
  const evidence = [".", ","].flatMap(
    (mark) => readings.find((reading) => reading?.marks.join("") === mark) ?? [],
  );

  return columns.map(({ cells }, index) => {
    const reading = readings[index];
    if (!reading || fits(reading.values, IS_MISSING)) return cells;
    if (fits(reading.values, BOOLEAN))
      return cells.map((cell = "") => (/^\s*[tf]/i.test(cell) ? /^\s*t/i.test(cell) : null));
    if (reading.marks.length === 0) checkNoStray(reading);
    const mark = decimal ?? markOf(reading, evidence, prefersComma);
    return (mark && reading.marks.includes(mark) && numbersOf(reading, mark)) || cells;
  });
}
