import { decode, ToonDecodeError } from "@toon-format/toon";
import { type BlockOptions, findBlock, UNCLOSED } from "../text/blocks.js";
import { documentIn } from "../text/document.js";
import { absent, lineAt, MAX_DEPTH, ParseError, tooDeep } from "../text/errors.js";
import { type Found, parserOf } from "../text/reader.js";
import { checkDepth, exactNumber, type Fields, isContainer, setField } from "../text/values.js";
import { takeTables } from "./tables.js";

const TOO_INDENTED = new RegExp(`^ {${2 * MAX_DEPTH + 1}}`, "m");

/** The library would round a long integer, so each that is a whole value gets quotes. */
function quoteLongIntegers(line: string, delimiter: string): string {
  let isInString = false;
  return line.replace(/\\.|"|-?\d+/g, (token, at: number) => {
    if (token === '"') isInString = !isInString;
    if (isInString || !/^-?[1-9]\d{15}/.test(token) || exactNumber(token) !== token) return token;
    const lead = line.slice(Math.max(0, at - 2 * MAX_DEPTH - 4), at);
    const next = line[at + token.length];
    const isList = delimiter !== "";
    const starts =
      /^ *(?:- )?$|^[^:]*: $/.test(lead) || (isList && lead.trimEnd().endsWith(delimiter));
    return starts && (next === undefined || (isList && next === delimiter)) ? `"${token}"` : token;
  });
}

function keepDigits(toon: string): string {
  if (!/\d{16}/.test(toon)) return toon;
  let delimiter = ",";
  const lines = toon.split("\n").map((line) => {
    const header = /^[^:[]*\[\d+:?([|\t]?)\]/.exec(line);
    if (header) delimiter = header[1] || ",";
    // The value of a field or of a list item is one value, whatever it holds.
    const isSingle = !header && /^ *(?:- |(?:[\w.]+|"[^"]*"): )/.test(line);
    return quoteLongIntegers(line, isSingle ? "" : delimiter);
  });
  return lines.join("\n");
}

export function readToon(text: string, options: BlockOptions, isPrefix = false): Found {
  const block = findBlock(text, ["toon"], options);
  if (!block.isClosed && !isPrefix) throw new ParseError("truncated", UNCLOSED);
  const span = documentIn(text, block);
  const toon = text.slice(span.start, span.end).replaceAll("\r\n", "\n");
  if (!toon.trim()) throw absent("TOON", text);
  const { rest, tables } = takeTables(toon);
  if (TOO_INDENTED.test(rest) || /\{(?:[^{}\n]*\{){100}/y.test(rest.slice(rest.indexOf("{"))))
    throw tooDeep();
  let value: unknown;
  try {
    value = decode(keepDigits(rest), { strict: !isPrefix });
  } catch (error) {
    if (!(error instanceof ToonDecodeError)) throw error;
    const line = lineAt(text, span.start) + (error.line ?? 1) - 1;
    const cause = error.message.replace(/^Line \d+: /, "").slice(0, 200);
    throw new ParseError("malformed", `The TOON is broken or cut off at line ${line}: ${cause}`);
  }
  if (!isContainer(value) && block.language !== "toon") throw absent("TOON", text);
  checkDepth(value);
  for (const [key, rows] of tables) {
    if (key === "") value = rows;
    else setField(value as Fields, key, rows);
  }
  return { value, spans: [span] };
}

export const parseToon = parserOf<BlockOptions, unknown>("parse.toon", ["index"], readToon);
