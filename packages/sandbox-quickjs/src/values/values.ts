import type { Instance } from "../vm/instance.js";
import { release } from "../vm/release.js";
import { discardBinaryJson, encodeBinaryJson } from "./binary-json.js";

const LONE_SURROGATE = /(\p{Surrogate})/u;

/** Moves text and JSON in and out of one QuickJS context. Numbers are pointers to its values. */
export class Values {
  readonly #instance: Instance;
  readonly #context: number;

  constructor(instance: Instance, context: number) {
    this.#instance = instance;
    this.#context = context;
  }

  evaluate(source: string, fileName: string): number {
    const instance = this.#instance;
    const encoded = encodeSource(source);
    const pointer = instance.allocate(encoded.length + 1);
    instance.bytes.set(encoded, pointer);
    instance.bytes[pointer + encoded.length] = 0;
    const result = instance.ffi.QTS_Eval(this.#context, pointer, encoded.length, fileName, 0, 0);
    instance.free(pointer);
    return result;
  }

  /** Throws on the host if the guest does: only our own code is called this way. */
  call(callee: number, ...args: number[]): number {
    const instance = this.#instance;
    const { ffi } = instance;
    const argv = instance.allocate(4 * args.length + 4);
    for (const [i, arg] of args.entries()) instance.bytes.writeUInt32LE(arg, argv + 4 * i);
    const result = ffi.QTS_Call(this.#context, callee, ffi.QTS_GetUndefined(), args.length, argv);
    instance.free(argv);
    const exception = ffi.QTS_ResolveException(this.#context, result);
    if (exception !== 0) throw new Error(this.toText(exception));
    return result;
  }

  /** For JSON text, which holds neither NUL nor lone surrogates. */
  toText(value: number): string {
    const { ffi } = this.#instance;
    const start = ffi.QTS_GetString(this.#context, value) >>> 0;
    if (start === 0) throw new Error("a value could not be read as text");
    const { bytes } = this.#instance;
    const text = bytes.toString("utf8", start, bytes.indexOf(0, start));
    ffi.QTS_FreeCString(this.#context, start);
    return text;
  }

  /** Returns a guest exception, for a host function to pass on, if `json` is not JSON. Bytes are used up. */
  fromJson(json: string | Uint8Array): number {
    const instance = this.#instance;
    const { ffi } = instance;
    let parts: Uint8Array[];
    try {
      parts = encodeBinaryJson(
        typeof json === "string"
          ? Buffer.from(json)
          : Buffer.from(json.buffer, json.byteOffset, json.length),
      );
    } catch (error) {
      const thrown = this.fromJson(JSON.stringify({ message: (error as Error).message }));
      return ffi.QTS_Throw(this.#context, thrown);
    }
    if (typeof json !== "string") release(json);
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    const pointer = instance.allocate(size);
    let offset = pointer;
    for (const part of parts) {
      instance.bytes.set(part, offset);
      offset += part.length;
    }
    discardBinaryJson();
    const buffer = ffi.QTS_NewArrayBuffer(this.#context, pointer, size);
    const value = ffi.QTS_bjson_decode(this.#context, buffer);
    this.release(buffer);
    return value;
  }

  release(value: number): void {
    this.#instance.ffi.QTS_FreeValuePointer(this.#context, value);
  }
}

/** UTF-8 has no lone surrogates, but QuickJS reads them in the three-byte form. */
function encodeSource(source: string): Buffer {
  if (source.isWellFormed()) return Buffer.from(source);
  const pieces = source.split(LONE_SURROGATE).map((piece, i) => {
    if (i % 2 === 0) return Buffer.from(piece);
    const unit = piece.charCodeAt(0);
    return Buffer.of(0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 63), 0x80 | (unit & 63));
  });
  return Buffer.concat(pieces);
}
