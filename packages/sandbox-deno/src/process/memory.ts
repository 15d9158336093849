// Only V8 can tell garbage from data, so V8 enforces the allowance: it collects when it nears its
// heap limit, and gives up only if that does not help. But that limit is fixed when a thread starts,
// and an allowance comes later and grows. So the limit is set high and filled with ballast: buffers
// that are never touched, and so count as used without taking any memory. Dropping some makes room.
import type { Meter } from "./meter.js";

const MB = 1024 * 1024;
export const YOUNG_GENERATION_MB = 12;
/** More than Deno and the kernel use of the heap. */
const RUNTIME_MB = 32;
/** For what the runtime allocates during a run. */
const SPARE_BYTES = 2 * MB;
/** For what V8 does not count: the stack, the compiler's work, pages of the executable. */
const UNCOUNTED_BYTES = 48 * MB;
/** Each buffer is this share of those dropped before it, which bounds the rounding of an allowance. */
const BALLAST_STEP = 1 / 8;

export function heapLimitMb(maxMemoryBytes: number): number {
  return Math.ceil(maxMemoryBytes / MB) + RUNTIME_MB;
}

export class Memory {
  readonly #meter: Meter;
  /** Smallest first. */
  readonly #ballast: ArrayBuffer[] = [];
  readonly #usedAtStart: number;
  readonly #residentAtStart: number;
  #room = 0;

  constructor(maxMemoryBytes: number, meter: Meter) {
    this.#meter = meter;
    const total = heapLimitMb(maxMemoryBytes) * MB - usedBytes() - SPARE_BYTES;
    for (let sum = 0; sum < total; ) {
      const size = Math.min(Math.max(MB, Math.floor(sum * BALLAST_STEP)), total - sum);
      // A resizable buffer gets fresh pages, where a plain one could be recycled memory and cleared.
      this.#ballast.push(new ArrayBuffer(size, { maxByteLength: size }));
      sum += size;
    }
    this.#usedAtStart = usedBytes();
    this.#residentAtStart = Deno.memoryUsage().rss;
  }

  /** An allowance never shrinks. */
  allow(bytes: number): void {
    while (this.#room < bytes) {
      const buffer = this.#ballast.shift();
      if (!buffer) break;
      this.#room += buffer.byteLength;
      buffer.transferToFixedLength(0);
    }
    this.#meter.limitResidentBytes(this.#residentAtStart + this.#peakBytes() + UNCOUNTED_BYTES);
  }

  /** V8 lets one new object of any size through until its next collection, which may never come. */
  hasOvershot(): boolean {
    return usedBytes() + this.#room - this.#usedAtStart > this.#peakBytes();
  }

  /** The most that a script within its allowance can hold: that much garbage, and one new object. */
  #peakBytes(): number {
    return 2 * this.#room + SPARE_BYTES + (YOUNG_GENERATION_MB / 3) * MB;
  }
}

function usedBytes(): number {
  const { heapUsed, external } = Deno.memoryUsage();
  return heapUsed + external;
}
