import { closeSync, fstatSync, mkdirSync, openSync, rmSync, writeSync } from "node:fs";
import type { ActivityDetails, ActivityRecord } from "@x/mcp-client";
import { FORMAT_VERSION, segmentNumbers, segmentPath } from "./segments.js";

export interface ActivityLogOptions {
  directory: string;
  /** Old records go when the log is larger than about this. Default: 32 MB. */
  maxBytes?: number | undefined;
}

export interface ActivityLog {
  /** The record is with the operating system when this returns, so a kill cannot lose it. */
  append(record: ActivityRecord, details?: ActivityDetails): void;
  close(): void;
}

const SEGMENTS = 8;
const MAX_DETAIL_CHARACTERS = 20_000;
const MAX_DETAILED_CALLS = 50;

export function openActivityLog({
  directory,
  maxBytes = 32 * 1024 * 1024,
}: ActivityLogOptions): ActivityLog {
  let file: number | undefined;

  function hasRoom(descriptor: number): boolean {
    const { size, nlink } = fstatSync(descriptor);
    return nlink > 0 && size < maxBytes / SEGMENTS;
  }

  function openNewest(): number {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    const numbers = segmentNumbers(directory);
    for (let number = numbers.at(-1) ?? 1; ; number++) {
      const descriptor = openSync(segmentPath(directory, number), "a", 0o600);
      if (hasRoom(descriptor)) {
        for (const old of numbers.filter((other) => other <= number - SEGMENTS))
          rmSync(segmentPath(directory, old), { force: true });
        return descriptor;
      }
      closeSync(descriptor);
    }
  }

  function close(): void {
    if (file !== undefined) closeSync(file);
    file = undefined;
  }

  return {
    append(record, details) {
      if (file !== undefined && !hasRoom(file)) close();
      file ??= openNewest();
      const line = JSON.stringify({
        version: FORMAT_VERSION,
        ...record,
        details: details && bounded(details),
      });
      // One write in append mode is atomic. The leading newline ends a line that a kill cut short.
      writeSync(file, `\n${line}\n`);
    },
    close,
  };
}

function bounded({ code, input, calls, answer }: ActivityDetails): object {
  return {
    code: clipped(code),
    input: clipped(input),
    calls: calls
      .slice(0, MAX_DETAILED_CALLS)
      .map(({ args, result }) => ({ args: clipped(args), result: clipped(result) })),
    answer: clipped(answer),
  };
}

function clipped(value: unknown): unknown {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return text.length > MAX_DETAIL_CHARACTERS
    ? `${text.slice(0, MAX_DETAIL_CHARACTERS)}… (${text.length} characters)`
    : value;
}
