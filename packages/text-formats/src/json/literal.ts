import { MAX_DEPTH, tooDeep } from "../text/errors.js";
import { exactNumber, type Fields, isContainer, setField } from "../text/values.js";
import { readPythonCall } from "./python.js";

/** Why a literal could not be read. Prose causes many, so it is not an `Error` with a stack. */
export class Failure {
  readonly at: number;
  readonly expected: string;
  /** The complete part of the value, for a caller that wants a sample. */
  partial: unknown;

  constructor(at: number, expected: string) {
    this.at = at;
    this.expected = expected;
  }
}

const WORDS = new Map<string, unknown>([
  ["true", true],
  ["True", true],
  ["false", false],
  ["False", false],
  ["null", null],
  ["None", null],
  ["NaN", Number.NaN],
  ["nan", Number.NaN],
  ["Infinity", Infinity],
  ["inf", Infinity],
  ["-Infinity", -Infinity],
  ["-inf", -Infinity],
]);
const ESCAPES: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };
const ESCAPE =
  /\\(?:([bfnrt"'\\/])|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4}))/y;
const STRING_STOP = /["'\\\n]/g;
const SPACE = /\s*/y;

const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const PLAIN_STRING = String.raw`'[^'\\\n]*'|"[^"\\\n]*"`;
const SCALAR = `(${PLAIN_STRING})|(${NUMBER})|(${[...WORDS.keys()].join("|")})\\b`;
const ATOM = new RegExp(SCALAR, "y");
// In an interpreter, one match for a whole entry costs far less than one for each of its tokens.
const SIMPLE_ITEM = new RegExp(String.raw`(?:${SCALAR}),\s*`, "y");
const SIMPLE_FIELD = new RegExp(
  String.raw`(${PLAIN_STRING}): ?(?:(?:${SCALAR})(?:,\s*|(?=\})))?`,
  "y",
);

const scalarOf = (string?: string, number?: string, word = "") =>
  string ? string.slice(1, -1) : number ? exactNumber(number) : WORDS.get(word);

/** Reads one JSON value or Python literal. It leaves `at` after the value, or throws a `Failure`. */
export class LiteralReader {
  readonly text: string;
  at: number;

  constructor(text: string, at: number) {
    this.text = text;
    this.at = at;
  }

  value(depth = 1): unknown {
    const first = this.peek();
    if (first === "{" || first === "[" || first === "(") {
      if (depth > MAX_DEPTH) throw tooDeep();
      this.at++;
      return first === "{" ? this.object(depth) : this.list(first === "[" ? "]" : ")", depth, []);
    }
    const atom = this.match(ATOM);
    if (atom) return scalarOf(atom[1], atom[2], atom[3]);
    if (first === '"' || first === "'") return this.string(first);
    const call = readPythonCall(this.text, this.at);
    if (!call) throw new Failure(this.at, "a value");
    this.at = call.end;
    return call.value;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private peek(): string | undefined {
    if (this.text.charCodeAt(this.at) <= 32) this.match(SPACE);
    return this.text[this.at];
  }

  private separator(closer: string): void {
    const next = this.peek();
    if (next === ",") this.at++;
    else if (next !== closer) throw new Failure(this.at, `"," or "${closer}"`);
  }

  private list(closer: string, depth: number, items: unknown[]): unknown[] {
    try {
      while (this.peek() !== closer) {
        const simple = this.match(SIMPLE_ITEM);
        items.push(simple ? scalarOf(simple[1], simple[2], simple[3]) : this.value(depth + 1));
        if (simple) continue;
        // "(1)" is a number in brackets. A tuple of one is "(1,)".
        if (closer === ")" && items.length === 1 && this.peek() === ")")
          throw new Failure(this.at, '","');
        this.separator(closer);
      }
    } catch (error) {
      if (error instanceof Failure)
        error.partial = items.length === 0 && error.partial ? [error.partial] : items;
      throw error;
    }
    this.at++;
    return items;
  }

  private object(depth: number): unknown {
    const fields: Fields = {};
    let key: string | undefined;
    try {
      while (this.peek() !== "}") {
        const simple = this.match(SIMPLE_FIELD);
        if (simple) {
          key = (simple[1] as string).slice(1, -1);
          if (simple[2] || simple[3] || simple[4]) {
            setField(fields, key, scalarOf(simple[2], simple[3], simple[4]));
            continue;
          }
        } else {
          const name = this.value(depth + 1);
          const next = this.peek();
          // A Python set. Double quotes more likely mean a JSON object that has lost a value.
          if (
            key === undefined &&
            (next === "," || next === "}") &&
            this.text[this.at - 1] !== '"'
          ) {
            this.separator("}");
            return this.list("}", depth, [name]);
          }
          if (next !== ":" || isContainer(name)) throw new Failure(this.at, 'a key and ":"');
          this.at++;
          key = String(name);
        }
        setField(fields, key, this.value(depth + 1));
        this.separator("}");
      }
    } catch (error) {
      if (error instanceof Failure) {
        if (key !== undefined && error.partial) setField(fields, key, error.partial);
        error.partial = fields;
      }
      throw error;
    }
    this.at++;
    return fields;
  }

  private string(mark: string): string {
    const parts: string[] = [];
    for (this.at++; ; ) {
      const from = this.at;
      const stop = this.match(STRING_STOP);
      if (!stop || stop[0] === "\n")
        throw new Failure(stop?.index ?? this.text.length, "a closing quote");
      parts.push(this.text.slice(from, stop.index));
      if (stop[0] === mark) return parts.join("");
      if (stop[0] !== "\\") parts.push(stop[0]);
      else {
        this.at--;
        const [, letter, ...codes] = this.match(ESCAPE) ?? [];
        if (letter) parts.push(ESCAPES[letter] ?? letter);
        else if (codes.length === 0) throw new Failure(this.at, "a valid escape");
        else parts.push(String.fromCodePoint(Number.parseInt(codes.join(""), 16)));
      }
    }
  }
}
