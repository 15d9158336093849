const NEWLINE = 0x0a;

/**
 * Returns a consumer of chunks that reports whole lines, in linear time. A line longer than
 * `maxBytes` is reported to `onOverflow` as soon as that is known, and skipped.
 */
export function splitLines(
  maxBytes: number,
  onLine: (line: string) => void,
  onOverflow: () => void,
): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let size = 0;

  function hold(part: Buffer): void {
    if (size > maxBytes) return;
    size += part.length;
    parts.push(part);
    if (size <= maxBytes) return;
    parts = [];
    onOverflow();
  }

  function takeLine(): string | undefined {
    const line = size > maxBytes ? undefined : Buffer.concat(parts, size).toString();
    parts = [];
    size = 0;
    return line;
  }

  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      hold(chunk.subarray(start, end));
      start = end + 1;
      const line = takeLine();
      if (line !== undefined) onLine(line);
    }
    if (start < chunk.length) hold(chunk.subarray(start));
  };
}
