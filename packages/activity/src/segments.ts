import { readdirSync } from "node:fs";
import { join } from "node:path";

export const FORMAT_VERSION = 1;

const SEGMENT = /^(\d+)\.jsonl$/;

/** The log is a run of numbered files. None is ever renamed, so processes need no lock. */
export function segmentNumbers(directory: string): number[] {
  try {
    return readdirSync(directory)
      .flatMap((name) => SEGMENT.exec(name)?.[1] ?? [])
      .map(Number)
      .sort((a, b) => a - b);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw error;
  }
}

export function segmentPath(directory: string, number: number): string {
  return join(directory, `${`${number}`.padStart(8, "0")}.jsonl`);
}
