import { ask } from "./ask.js";

const WINDOW = 2048;
/** What follows a window can move the boundaries this close to its end. */
const LOOKAHEAD = 512;

function* segmentsOf(spec: string, input: string): Generator<Intl.SegmentData> {
  let index = 0;
  let size = WINDOW;
  while (index < input.length) {
    const start = index;
    const settled = start + size >= input.length ? input.length : start + size - LOOKAHEAD;
    for (const [length, isWordLike] of ask("segment", spec, input.slice(start, start + size))) {
      if (index + length > settled) break;
      const segment = input.slice(index, index + length);
      yield isWordLike === null ? { segment, index, input } : { segment, index, input, isWordLike };
      index += length;
    }
    size = index === start ? 2 * size : WINDOW;
  }
}

/** What `Intl.Segmenter`'s `segment` returns. */
export class Segments {
  readonly #spec: string;
  readonly #input: string;

  constructor(spec: string, input: string) {
    this.#spec = spec;
    this.#input = input;
  }

  containing(position: unknown): Intl.SegmentData | undefined {
    const at = Math.trunc(Number(position)) || 0;
    if (at < 0) return undefined;
    for (const data of this) if (at < data.index + data.segment.length) return data;
    return undefined;
  }

  [Symbol.iterator](): Generator<Intl.SegmentData> {
    return segmentsOf(this.#spec, this.#input);
  }
}
