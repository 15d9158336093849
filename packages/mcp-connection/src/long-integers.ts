// A 64-bit id does not fit a JavaScript number: `JSON.parse` rounds it to its neighbour's.
// Node 20 has no `JSON.rawJSON`, so such digits pass through JSON as strings with a random mark.

const QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.eE+-]*/g;
const LONG_DIGITS = /^-?[1-9]\d{15,}$/;
const MARK = `integer-${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}:`;
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, "g");
let isMarking = false;

/** An integer beyond 2^53. `stringifyExact` writes it as a number, and `JSON.stringify` as a string. */
export class LongInteger {
  readonly digits: string;

  constructor(digits: string) {
    if (!isLongInteger(digits))
      throw new RangeError("Expected the digits of an integer beyond 2^53");
    this.digits = digits;
  }

  toJSON(): string {
    return isMarking ? MARK + this.digits : this.digits;
  }

  toString(): string {
    return this.digits;
  }
}

export function isLongInteger(text: string): boolean {
  return text.length > 15 && LONG_DIGITS.test(text) && !Number.isSafeInteger(Number(text));
}

/** Any run of 16 digits holds two characters that are 8 apart, so most of the text is never read. */
export function mayHaveLongInteger(text: string): boolean {
  const isDigit = (at: number) => (text.charCodeAt(at) - 48) >>> 0 < 10;
  for (let at = 0; at + 8 < text.length; at += 8) {
    if (!isDigit(at) || !isDigit(at + 8)) continue;
    let end = at;
    while (end < text.length && isDigit(end)) end++;
    if (end <= at + 8) continue;
    let start = at;
    while (start > 0 && isDigit(start - 1)) start--;
    if (end - start >= 16 && !/["\w.]/.test(text[start - 1] ?? "")) return true;
    at = end - 8;
  }
  return false;
}

/** Valid JSON, with each long integer in it replaced by the string that `textFor` gives. */
export function quoteLongIntegers(json: string, textFor: (digits: string) => string): string {
  if (!mayHaveLongInteger(json)) return json;
  let isInString = false;
  return json.replace(QUOTE_OR_NUMBER, (token) => {
    if (token === '"') isInString = !isInString;
    return !isInString && isLongInteger(token) ? `"${textFor(token)}"` : token;
  });
}

/** `JSON.parse`, which gives a `LongInteger` in place of a rounded number. */
export function parseExact(json: string): unknown {
  const value = JSON.parse(json);
  const marked = quoteLongIntegers(json, (digits) => MARK + digits);
  if (marked.length === json.length) return value;
  return JSON.parse(marked, (_key, part) =>
    typeof part === "string" && part.startsWith(MARK)
      ? new LongInteger(part.slice(MARK.length))
      : part,
  );
}

export const stringifyExact = (value: unknown): string =>
  unmarkLongIntegers(stringifyMarked(value));

/** For a value that other code will serialise. Pass the text that it writes to `unmarkLongIntegers`. */
export function markLongIntegers<Value>(value: Value): Value {
  const json = stringifyMarked(value);
  return json.includes(MARK) ? JSON.parse(json) : value;
}

export function unmarkLongIntegers(json: string): string {
  return json.includes(MARK) ? json.replace(MARKED, "$1") : json;
}

function stringifyMarked(value: unknown): string {
  isMarking = true;
  try {
    return JSON.stringify(value) ?? "null";
  } finally {
    isMarking = false;
  }
}
