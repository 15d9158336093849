// QuickJS reads its own binary format over twice as fast as it parses JSON. This file turns JSON text
// into that format in one pass, and builds no values on the way.
import { ByteWriter } from "./byte-writer.js";

const FORMAT_VERSION = 5;
const TAG = { null: 1, false: 3, true: 4, int32: 5, float64: 6, string: 7, object: 8, array: 9 };
const QUOTE = 34;
const COMMA = 44;
const MINUS = 45;
const DOT = 46;
const ZERO = 48;
const NINE = 57;
const COLON = 58;
const OPEN_ARRAY = 91;
const BACKSLASH = 92;
const OPEN_OBJECT = 123;
const END = -1;
/** In ASCII, each closing bracket comes this far after its opening one. */
const TO_CLOSER = 2;
/** The longest string whose length fits in one byte. */
const SHORT_STRING = 63;
/** Enough for any one key and value, but for a long string. */
const ITEM_BYTES = 96;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in strings.
const NEEDS_PARSING = /[\\\0-\x1f]/;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, exponent) => Number(`1e${exponent}`));
const WORDS = (["null", "true", "false"] as const).map((word) => ({
  source: Buffer.from(word),
  tag: TAG[word],
}));

interface Key {
  /** Where it first stood in the text, quotes and all. */
  start: number;
  length: number;
  reference: number;
  /** The key that came after this one last time: in a list of records, it will again. */
  next: Key | undefined;
}

const header = new ByteWriter();
const keyTable = new ByteWriter();
const body = new ByteWriter();

/** The parts to join, valid until the next call. Throws a SyntaxError for what is not JSON. */
export function encodeBinaryJson(utf8: Buffer): Uint8Array[] {
  discardBinaryJson();
  body.reserve(utf8.length);
  const keyCount = new Transcoder(utf8).run();
  header.byte(FORMAT_VERSION);
  header.unsigned(keyCount);
  return [header.written(), keyTable.written(), body.written()];
}

export function discardBinaryJson(): void {
  header.clear();
  keyTable.clear();
  body.clear();
}

class Transcoder {
  readonly #text: Buffer;
  readonly #view: DataView;
  readonly #keys = new Map<string, Key>();
  #lastKey: Key = { start: 0, length: 0, reference: 0, next: undefined };
  #at = 0;

  constructor(text: Buffer) {
    this.#text = text;
    this.#view = new DataView(text.buffer, text.byteOffset, text.length);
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
      if (first === QUOTE) this.#string();
      else if (first === OPEN_OBJECT || first === OPEN_ARRAY) {
        outer.push(opener, countOffset, count);
        body.byte(first === OPEN_OBJECT ? TAG.object : TAG.array);
        opener = first;
        countOffset = body.length;
        count = 0;
        body.length += 4;
        this.#at++;
        if (this.#peek() !== opener + TO_CLOSER) continue;
      } else if (first === MINUS || (first >= ZERO && first <= NINE)) this.#number();
      else this.#word();

      let next = this.#peek();
      for (; opener !== 0 && next === opener + TO_CLOSER; next = this.#peek()) {
        this.#at++;
        body.patchUnsigned(countOffset, count);
        count = outer.pop() ?? 0;
        countOffset = outer.pop() ?? 0;
        opener = outer.pop() ?? 0;
      }
      if (opener === 0 && next === END) return this.#keys.size;
      if (opener === 0 || next !== COMMA) this.#fail();
      this.#at++;
    }
  }

  /** Skips white space and returns the byte after it. */
  #peek(): number {
    const text = this.#text;
    for (; this.#at < text.length; this.#at++) {
      const code = text[this.#at] as number;
      if (code > 32 || (code !== 32 && code !== 10 && code !== 13 && code !== 9)) return code;
    }
    return END;
  }

  #key(): void {
    if (this.#peek() !== QUOTE) this.#fail();
    let key = this.#lastKey.next;
    if (key && this.#repeats(key)) this.#at += key.length;
    else {
      const start = this.#at;
      const source = this.#quoted();
      key = this.#keys.get(source);
      if (!key) {
        key = {
          start,
          length: this.#at - start,
          reference: (this.#keys.size + 1) * 2,
          next: undefined,
        };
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

  /** Four bytes at a time. The last four may overlap the ones before. */
  #repeats({ start, length }: Key): boolean {
    const view = this.#view;
    const at = this.#at;
    const last = length - 4;
    if (at + length > this.#text.length) return false;
    if (last < 0) return view.getUint16(at + length - 2) === view.getUint16(start + length - 2);
    for (let i = 0; i < last; i += 4) {
      if (view.getInt32(at + i, true) !== view.getInt32(start + i, true)) return false;
    }
    return view.getInt32(at + last, true) === view.getInt32(start + last, true);
  }

  #string(): void {
    body.byte(TAG.string);
    // Most strings are short and plain: copy while scanning, and start again if this one is not.
    const text = this.#text;
    const { bytes, length: lengthOffset } = body;
    const start = this.#at + 1;
    const limit = Math.min(text.length, start + SHORT_STRING + 1);
    for (let at = start, out = lengthOffset + 1; at < limit; at++, out++) {
      const code = text[at] as number;
      if (code === QUOTE) {
        bytes[lengthOffset] = (at - start) * 2;
        body.length = out;
        this.#at = at + 1;
        return;
      }
      if (code === BACKSLASH || (code - 32) >>> 0 > 95) break;
      bytes[out] = code;
    }
    body.string(unquote(this.#quoted()));
  }

  /** Reads a string as it stands in the text. */
  #quoted(): string {
    const text = this.#text;
    const start = this.#at;
    for (let at = start + 1; at < text.length; at += text[at] === BACKSLASH ? 2 : 1) {
      if (text[at] !== QUOTE) continue;
      this.#at = at + 1;
      return text.toString("utf8", start, at + 1);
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
      const code = text[at] as number;
      if (code >= ZERO && code <= NINE) digits = digits * 10 + (code - ZERO);
      else if (code === DOT && dot === -1) dot = at;
      else if (isInNumber(code)) return undefined;
      else break;
    }
    const hasLeadingZero = text[start] === ZERO && (dot === -1 ? at : dot) > start + 1;
    if (at - start > 15 || dot === at - 1 || hasLeadingZero) return undefined;
    this.#at = at;
    return dot === -1 ? digits : digits / (POWERS_OF_TEN[at - dot - 1] ?? 1);
  }

  #anyNumber(): number {
    const start = this.#at;
    while (isInNumber(this.#text[this.#at] ?? END)) this.#at++;
    const source = this.#text.toString("latin1", start, this.#at);
    return NUMBER.test(source) ? Number(source) : this.#fail();
  }

  #word(): void {
    for (const { source, tag } of WORDS) {
      let matched = 0;
      while (matched < source.length && this.#text[this.#at + matched] === source[matched])
        matched++;
      if (matched < source.length) continue;
      this.#at += matched;
      body.byte(tag);
      return;
    }
    this.#fail();
  }

  #fail(): never {
    throw new SyntaxError(`unexpected text at byte ${this.#at}`);
  }
}

/** A digit, a sign, a point or an E. */
function isInNumber(code: number): boolean {
  return (
    (code >= ZERO && code <= NINE) ||
    code === MINUS ||
    code === DOT ||
    code === 43 ||
    (code | 32) === 101
  );
}

function unquote(source: string): string {
  return NEEDS_PARSING.test(source) ? JSON.parse(source) : source.slice(1, -1);
}
