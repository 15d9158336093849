// QuickJS reads its own binary format over twice as fast as it parses JSON. This file turns JSON text
// into that format in one pass, and builds no values on the way.
import { ByteWriter } from "./byte-writer.js";

const FORMAT_VERSION = 5;
const TAG = { null: 1, false: 3, true: 4, int32: 5, float64: 6, string: 7, object: 8, array: 9 };
const [QUOTE, COMMA, MINUS, DOT, ZERO, NINE, COLON] = [34, 44, 45, 46, 48, 57, 58];
const [OPEN_ARRAY, BACKSLASH, OPEN_OBJECT] = [91, 92, 123];
/** In ASCII, each closing bracket comes this far after its opening one. */
const TO_CLOSER = 2;
/** The longest string whose length fits in one byte. */
const SHORT_STRING = 63;
/** Enough for any one key and value, but for a long string. */
const ITEM_BYTES = 96;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in strings.
const NEEDS_PARSING = /[\\\0-\x1f]/;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, exponent) => Number(`1e${exponent}`));

interface Key {
  /** As it stands in the text, quotes and all. */
  source: string;
  reference: number;
  /** The key that came after this one last time: in a list of records, it will again. */
  next: Key | undefined;
}

const header = new ByteWriter();
const keyTable = new ByteWriter();
const body = new ByteWriter();

/** The parts to join, valid until the next call. Throws a SyntaxError for what is not JSON. */
export function encodeBinaryJson(text: string): Uint8Array[] {
  keyTable.length = body.length = 0;
  const keyCount = new Transcoder(text).run();
  header.byte(FORMAT_VERSION);
  header.unsigned(keyCount);
  return [header.take(), keyTable.take(), body.take()];
}

class Transcoder {
  readonly #text: string;
  readonly #keys = new Map<string, Key>();
  #lastKey: Key = { source: "", reference: 0, next: undefined };
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** Returns the number of distinct keys. */
  run(): number {
    // The innermost open container is in these variables, and the outer ones on the stack.
    const outer: number[] = [];
    let opener = 0;
    let countOffset = 0;
    let count = 0;
    for (;;) {
      body.reserve(ITEM_BYTES);
      if (opener === OPEN_OBJECT) this.#key();
      count++;
      const first = this.#peek();
      if (first === OPEN_OBJECT || first === OPEN_ARRAY) {
        outer.push(opener, countOffset, count);
        body.byte(first === OPEN_OBJECT ? TAG.object : TAG.array);
        opener = first;
        countOffset = body.length;
        count = 0;
        body.length += 4;
        this.#at++;
        if (this.#peek() !== opener + TO_CLOSER) continue;
      } else this.#scalar(first);

      let next = this.#peek();
      for (; opener !== 0 && next === opener + TO_CLOSER; next = this.#peek()) {
        this.#at++;
        body.patchUnsigned(countOffset, count);
        count = outer.pop() ?? 0;
        countOffset = outer.pop() ?? 0;
        opener = outer.pop() ?? 0;
      }
      if (opener === 0 && this.#at === this.#text.length) return this.#keys.size;
      if (opener === 0 || next !== COMMA) this.#fail();
      this.#at++;
    }
  }

  /** Skips white space and returns the character after it, or -1 at the end. */
  #peek(): number {
    const text = this.#text;
    for (; this.#at < text.length; this.#at++) {
      const code = text.charCodeAt(this.#at);
      if (code > 32 || (code !== 32 && code !== 10 && code !== 13 && code !== 9)) return code;
    }
    return -1;
  }

  #key(): void {
    if (this.#peek() !== QUOTE) this.#fail();
    let key = this.#lastKey.next;
    if (!key || !this.#skip(key.source)) {
      const source = this.#quoted();
      key = this.#keys.get(source);
      if (!key) {
        key = { source, reference: (this.#keys.size + 1) * 2, next: undefined };
        this.#keys.set(source, key);
        keyTable.string(unquote(source));
      }
      this.#lastKey.next = key;
    }
    this.#lastKey = key;
    body.unsigned(key.reference);
    if (this.#peek() !== COLON) this.#fail();
    this.#at++;
  }

  #scalar(first: number): void {
    if (first === QUOTE) this.#string();
    else if (first === MINUS || (first >= ZERO && first <= NINE)) this.#number();
    else if (this.#skip("null")) body.byte(TAG.null);
    else if (this.#skip("true")) body.byte(TAG.true);
    else if (this.#skip("false")) body.byte(TAG.false);
    else this.#fail();
  }

  #string(): void {
    body.byte(TAG.string);
    // Most strings are short and plain: copy while scanning, and start again if this one is not.
    const text = this.#text;
    const { bytes, length: lengthOffset } = body;
    const start = this.#at + 1;
    const limit = Math.min(text.length, start + SHORT_STRING + 1);
    for (let at = start, out = lengthOffset + 1; at < limit; at++, out++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) {
        bytes[lengthOffset] = (at - start) * 2;
        body.length = out;
        this.#at = at + 1;
        return;
      }
      if (code === BACKSLASH || code < 32 || code > 255) break;
      bytes[out] = code;
    }
    body.string(unquote(this.#quoted()));
  }

  /** Reads a string as it stands in the text. */
  #quoted(): string {
    const text = this.#text;
    const start = this.#at;
    for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
      let backslashes = 0;
      while (text.charCodeAt(end - backslashes - 1) === BACKSLASH) backslashes++;
      if (backslashes % 2 === 1) continue;
      this.#at = end + 1;
      return text.slice(start, end + 1);
    }
    this.#fail();
  }

  #number(): void {
    const value = this.#plainDecimal() ?? this.#anyNumber();
    if ((value | 0) === value && (value !== 0 || 1 / value > 0)) {
      body.byte(TAG.int32);
      body.unsigned((value << 1) ^ (value >> 31));
    } else {
      body.byte(TAG.float64);
      body.float(value);
    }
  }

  /** Up to 15 digits with no sign or exponent. Dividing two exact doubles rounds correctly. */
  #plainDecimal(): number | undefined {
    const text = this.#text;
    const start = this.#at;
    let digits = 0;
    let dot = -1;
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= NINE) digits = digits * 10 + (code - ZERO);
      else if (code === DOT && dot === -1) dot = at;
      else if ((code | 32) === 101 || code === MINUS) return undefined;
      else break;
    }
    const hasLeadingZero = text.charCodeAt(start) === ZERO && (dot === -1 ? at : dot) > start + 1;
    if (at - start > 15 || dot === at - 1 || hasLeadingZero) return undefined;
    this.#at = at;
    return dot === -1 ? digits : digits / (POWERS_OF_TEN[at - dot - 1] ?? 1);
  }

  #anyNumber(): number {
    NUMBER.lastIndex = this.#at;
    const source = NUMBER.exec(this.#text)?.[0] ?? this.#fail();
    this.#at += source.length;
    return Number(source);
  }

  #skip(expected: string): boolean {
    const text = this.#text;
    const at = this.#at;
    if (at + expected.length > text.length) return false;
    for (let i = 0; i < expected.length; i++) {
      if (text.charCodeAt(at + i) !== expected.charCodeAt(i)) return false;
    }
    this.#at += expected.length;
    return true;
  }

  #fail(): never {
    throw new SyntaxError(`unexpected text at position ${this.#at}`);
  }
}

function unquote(source: string): string {
  return NEEDS_PARSING.test(source) ? JSON.parse(source) : source.slice(1, -1);
}
