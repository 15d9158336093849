// What passes between the host and a Deno process. Standard input and output carry frames:
// a byte for the kind, four for the length, then UTF-8. Standard error carries the supervisor's lines.
import type { EngineCommand } from "@x/sandbox";

export const FRAME = {
  /** To the process: a {@link Boot}, as JSON. */
  boot: 0,
  /** To the process: a {@link CommandHead}, as JSON. Its `payload` comes next. */
  command: 1,
  payload: 2,
  ready: 3,
  message: 4,
  /** Milliseconds of CPU, just before `end`. */
  cpu: 5,
  end: 6,
  outOfMemory: 7,
} as const;

export const HEADER_BYTES = 5;

/** Starts a line that gives the script's milliseconds of CPU so far. */
export const CPU_LINE = "cpu ";
export const OUT_OF_MEMORY_EXIT_CODE = 71;

export interface Boot {
  scriptThreadSource: string;
  glueSource: string;
  maxMemoryBytes: number;
}

type WithoutJson<Command> = Command extends unknown ? Omit<Command, "json"> : never;
export type CommandHead = WithoutJson<EngineCommand>;

export function encodeHeader(kind: number, length: number): Uint8Array {
  return Uint8Array.of(kind, length, length >>> 8, length >>> 16, length >>> 24);
}

export function decodeHeader(header: Uint8Array): { kind: number; length: number } {
  const view = new DataView(header.buffer, header.byteOffset, HEADER_BYTES);
  return { kind: view.getUint8(0), length: view.getUint32(1, true) };
}
