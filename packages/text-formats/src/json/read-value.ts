import { MAX_DEPTH } from "../text/errors.js";
import { checkDepth } from "../text/values.js";
import { Failure, LiteralReader } from "./literal.js";

export interface Value {
  value: unknown;
  start: number;
  end: number;
}

const LONG_INTEGER = /[\s,:[-]\d{16}/;

/** `JSON.parse`, unless the text is not JSON or it would round an integer. */
export function parseNatively(json: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    // The caller reads it again to say what is wrong, which would not help with memory.
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
  if (typeof value === "number" || LONG_INTEGER.test(json)) return undefined;
  if (json.length > 2 * MAX_DEPTH) checkDepth(value);
  return value;
}

/** Reads values at rising offsets of one text. */
export function valueReader(text: string): (start: number) => Value | Failure {
  // No stretch is offered to `JSON.parse` twice, which keeps the work linear.
  let triedUpTo = 0;

  /** JSON mostly ends with its line, or if it is indented, at the next bracket in column 1. */
  function guess(start: number): Value | undefined {
    const closer = text[start] === "{" ? "}" : text[start] === "[" ? "]" : undefined;
    if (!closer || start < triedUpTo) return undefined;
    const isIndented = text[start + 1] === "\n" || text[start + 1] === "\r";
    const found = text.indexOf(isIndented ? `\n${closer}` : "\n", start);
    triedUpTo = found < 0 ? text.length : found + (isIndented ? 2 : 0);
    const json = text.slice(start, triedUpTo).trimEnd();
    const value = json.endsWith(closer) && json[1] !== "'" ? parseNatively(json) : undefined;
    return value === undefined ? undefined : { value, start, end: start + json.length };
  }

  return (start) => {
    const guessed = guess(start);
    if (guessed) return guessed;
    const reader = new LiteralReader(text, start);
    try {
      return { value: reader.value(), start, end: reader.at };
    } catch (error) {
      if (error instanceof Failure) return error;
      throw error;
    }
  };
}
