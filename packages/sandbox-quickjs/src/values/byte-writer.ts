import { release } from "../vm/release.js";

const KEPT_BYTES = 1024 * 1024;
/** Below this, a loop beats a call into Node. */
const SHORT_STRING = 64;
const BEYOND_LATIN1 = /[\u0100-\uffff]/;

/** A growing buffer with the primitives of QuickJS's binary format. */
export class ByteWriter {
  bytes = Buffer.allocUnsafeSlow(4096);
  length = 0;

  reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.max(this.length + count, 2 * this.bytes.length));
    this.bytes.copy(larger, 0, 0, this.length);
    release(this.bytes);
    this.bytes = larger;
  }

  written(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  clear(): void {
    this.length = 0;
    if (this.bytes.length <= KEPT_BYTES) return;
    release(this.bytes);
    this.bytes = Buffer.allocUnsafeSlow(4096);
  }

  // The methods below, but for `string`, write into space that the caller has reserved.

  byte(value: number): void {
    this.bytes[this.length++] = value;
  }

  /** LEB128. */
  unsigned(value: number): void {
    let rest = value >>> 0;
    for (; rest > 127; rest >>>= 7) this.bytes[this.length++] = rest | 128;
    this.bytes[this.length++] = rest;
  }

  /** Fills four bytes that were skipped at `offset` with a LEB128 padded to that width. */
  patchUnsigned(offset: number, value: number): void {
    const { bytes } = this;
    bytes[offset] = value | 128;
    bytes[offset + 1] = (value >>> 7) | 128;
    bytes[offset + 2] = (value >>> 14) | 128;
    bytes[offset + 3] = value >>> 21;
  }

  float(value: number): void {
    this.length = this.bytes.writeDoubleLE(value, this.length);
  }

  string(text: string): void {
    const isWide = BEYOND_LATIN1.test(text);
    this.reserve(text.length * (isWide ? 2 : 1) + 32);
    this.unsigned(text.length * 2 + (isWide ? 1 : 0));
    if (isWide || text.length > SHORT_STRING) {
      this.length += this.bytes.write(text, this.length, isWide ? "utf16le" : "latin1");
    } else {
      for (let i = 0; i < text.length; i++) this.bytes[this.length++] = text.charCodeAt(i);
    }
  }
}
