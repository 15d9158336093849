const NEWLINE = 0x0a;
const STEP_BYTES = 1024 * 1024;

/**
 * Returns a consumer of chunks that reports whole lines, in linear time. A line longer than
 * `maxBytes` is reported to `onOverflow` as soon as that is known, and skipped.
 */
export function splitLines(
  maxBytes: number,
  onLine: (line: string) => void,
  onOverflow: () => void,
): (chunk: Buffer) => void {
  // It grows in place and gives its memory back at once, where kept chunks would wait for the collector.
  const held = new ArrayBuffer(0, { maxByteLength: maxBytes });
  let size = 0;

  function hold(part: Buffer): void {
    if (size > maxBytes) return;
    const offset = size;
    size += part.length;
    if (size > maxBytes) {
      held.resize(0);
      onOverflow();
      return;
    }
    if (size > held.byteLength)
      held.resize(Math.min(maxBytes, Math.ceil(size / STEP_BYTES) * STEP_BYTES));
    Buffer.from(held, offset, part.length).set(part);
  }

  function takeLine(): string | undefined {
    const line = size > maxBytes ? undefined : Buffer.from(held, 0, size).toString();
    if (held.byteLength > STEP_BYTES) held.resize(STEP_BYTES);
    size = 0;
    return line;
  }

  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const part = chunk.subarray(start, end);
      start = end + 1;
      // Most lines come whole, and need no copy.
      const isWhole = size === 0 && part.length <= maxBytes;
      if (!isWhole) hold(part);
      const line = isWhole ? part.toString() : takeLine();
      if (line !== undefined) onLine(line);
    }
    if (start < chunk.length) hold(chunk.subarray(start));
  };
}
