import { decodeHeader, encodeHeader, HEADER_BYTES } from "../wire.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** Up to this size, copying a frame costs less than a second write. */
const SMALL_FRAME_BYTES = 16 * 1024;

/** Blocks until the next frame begins, and returns its length. */
export function awaitFrame(): number {
  return decodeHeader(readBytes(HEADER_BYTES)).length;
}

export function readText(length: number): string {
  return decoder.decode(readBytes(length));
}

export function writeFrame(kind: number, text = ""): void {
  const body = encoder.encode(text);
  const lead = body.subarray(0, SMALL_FRAME_BYTES);
  const first = new Uint8Array(HEADER_BYTES + lead.length);
  first.set(encodeHeader(kind, body.length));
  first.set(lead, HEADER_BYTES);
  writeBytes(Deno.stdout, first);
  writeBytes(Deno.stdout, body.subarray(lead.length));
}

export function writeLine(text: string): void {
  writeBytes(Deno.stderr, encoder.encode(`${text}\n`));
}

function readBytes(length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  try {
    for (let at = 0; at < length; ) {
      const count = Deno.stdin.readSync(bytes.subarray(at));
      if (count === null) abandon();
      else at += count;
    }
  } catch {
    abandon();
  }
  return bytes;
}

function writeBytes(pipe: typeof Deno.stdout, bytes: Uint8Array): void {
  try {
    for (let at = 0; at < bytes.length; ) at += pipe.writeSync(bytes.subarray(at));
  } catch {
    abandon();
  }
}

/** The host is gone, or a frame is torn. In a worker, `Deno.exit` would end only the thread. */
function abandon(): void {
  Deno.kill(Deno.pid, "SIGKILL");
}
