import { decodeHeader, HEADER_BYTES } from "./wire.js";

/** Returns a function that takes a stream's chunks, however they are cut. */
export function createFrameReader(
  onFrame: (kind: number, text: string) => void,
): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let held = 0;
  let needed = HEADER_BYTES;
  return (chunk) => {
    chunks.push(chunk);
    held += chunk.length;
    if (held < needed) return;
    let rest = chunks.length === 1 ? chunk : Buffer.concat(chunks);
    for (needed = HEADER_BYTES; rest.length >= needed; needed = HEADER_BYTES) {
      const { kind, length } = decodeHeader(rest);
      needed += length;
      if (rest.length < needed) break;
      onFrame(kind, rest.toString("utf8", HEADER_BYTES, needed));
      rest = rest.subarray(needed);
    }
    chunks = rest.length > 0 ? [rest] : [];
    held = rest.length;
  };
}
