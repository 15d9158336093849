import { lineAt, ParseError } from "../text/errors.js";
import { isSentence, type Line, lineFrom } from "../text/prose.js";

const DELIMITERS = [",", ";", "\t"];
const MAX_LEADING_LINES = 50;

export interface Header {
  start: number;
  delimiter: string;
  isSingleColumn: boolean;
}

const unquoted = (line: string) => line.replace(/"[^"]*"/g, "_");
const widthOf = (line: string, delimiter: string) => unquoted(line).split(delimiter).length;

function delimiterOf(text: string, line: Line, below: string[], candidates: string[]) {
  const present = candidates.filter((delimiter) => widthOf(line.text, delimiter) > 1);
  const even = present.filter((delimiter) =>
    below.every((row) => widthOf(row, delimiter) === widthOf(line.text, delimiter)),
  );
  if (even.length > 1) {
    const names = even.map((delimiter) => JSON.stringify(delimiter));
    const cause = `Both ${names.join(" and ")} divide line ${lineAt(text, line.start)} and its rows evenly`;
    throw new ParseError("ambiguous", `${cause}. Pass { delimiter: ${names[0]} } or the other`);
  }
  return even[0] ?? present.sort((a, b) => widthOf(line.text, b) - widthOf(line.text, a))[0];
}

/** Finds the first row, below any sentences, comments and titles. */
export function findHeader(text: string, from: number, given?: string): Header | undefined {
  const lines: Line[] = [];
  for (let at = from; at < text.length && lines.length < MAX_LEADING_LINES; ) {
    const line = lineFrom(text, at);
    lines.push({ ...line, text: line.text.slice(0, 100_000) });
    at = line.next;
  }
  let candidates = given === undefined ? DELIMITERS : [given];
  let single: Header | undefined;

  for (const [index, line] of lines.entries()) {
    const declared = /^sep=(.)$/.exec(line.text)?.[1];
    if (declared) candidates = [given ?? declared];
    if (declared || /^[\s,;]*$|^#+ /.test(line.text) || isSentence(line.text)) continue;
    if (/^(?:\[?\{["']|\[\[|\| )/.test(line.text)) return undefined;
    const below = lines
      .slice(index + 1, index + 4)
      .flatMap((row) => (row.text.trim() ? row.text : []));
    const delimiter = delimiterOf(text, line, below, candidates);
    if (delimiter === undefined) {
      const isName = given !== undefined || /^(?:"[^"]*"|[^\s:|<[{]+)$/.test(line.text);
      if (index + 1 < lines.length && isName && !single)
        single = { start: line.start, delimiter: given ?? ",", isSingleColumn: true };
      continue;
    }
    // Rows lie between the lone name and this line, so this is a row too.
    if (
      single &&
      lines.slice(0, index).filter((row) => row.start > (single?.start ?? 0) && row.text).length > 1
    )
      return single;
    const cells = unquoted(line.text).split(delimiter);
    // A spreadsheet pads its title to the table's width.
    if (cells.length > 2 && cells.slice(1).every((cell) => cell === "") && below.length > 0)
      continue;
    const isSpaced = (row: string) => widthOf(row, `${delimiter} `) === widthOf(row, delimiter);
    if (!isSpaced(line.text)) return { start: line.start, delimiter, isSingleColumn: false };
    // With a space after each comma, only an equally wide row tells a header from a sentence.
    const [next] = below;
    if (next === undefined || widthOf(next, delimiter) !== cells.length) continue;
    const spaced = isSpaced(next);
    return {
      start: line.start,
      delimiter: spaced ? `${delimiter} ` : delimiter,
      isSingleColumn: false,
    };
  }
  return single;
}
