import { isRecord, MAX_DEPTH } from "../json.js";
import { MAX_CHARS_PER_TOKEN, scan } from "../tokens/estimate.js";

/** Listing a wide object's keys is slow, and is the one step whose cost no budget bounds. */
const WIDE = 256;

/** Measures parts of one value, reading no more of each than the limit calls for. */
export class Measurer {
  readonly #wideKeys = new Map<object, string[]>();

  /** The tokens in `value` as JSON, or Infinity if there are more than `limit`. */
  tokens(value: unknown, limit: number): number {
    if (this.#roomAfter(value, limit * MAX_CHARS_PER_TOKEN, 0) < 0) return Number.POSITIVE_INFINITY;
    const { tokens } = scan(JSON.stringify(value) ?? "null", limit);
    return tokens > limit ? Number.POSITIVE_INFINITY : tokens;
  }

  keys(record: object): string[] {
    const keys = this.#wideKeys.get(record) ?? Object.keys(record);
    if (keys.length > WIDE) this.#wideKeys.set(record, keys);
    return keys;
  }

  /** Takes a lower bound of the value's cost from `room`, in characters, and stops below zero. */
  #roomAfter(value: unknown, room: number, depth: number): number {
    if (typeof value === "string") return room - value.length - MAX_CHARS_PER_TOKEN / 2;
    if (depth > MAX_DEPTH) return -1;
    let left = room - MAX_CHARS_PER_TOKEN / 2;
    if (Array.isArray(value)) {
      for (let i = 0; i < value.length && left >= 0; i++) {
        left = this.#roomAfter(value[i], left, depth + 1);
      }
    } else if (isRecord(value)) {
      for (const key of this.keys(value)) {
        if (left < 0) break;
        if (value[key] === undefined) continue;
        left = this.#roomAfter(value[key], left - key.length - MAX_CHARS_PER_TOKEN / 2, depth + 1);
      }
    }
    return left;
  }
}
