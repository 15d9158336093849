import { appendFileSync, createReadStream, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { checkedEntry } from "../shared.js";
import type { Log, LogOptions } from "../store.js";
import { FILE_MODE, ignoreMissing, makeFolder, namesIn, watchFolder } from "./folder.js";

const SEGMENTS = 8;
const SEGMENT_NAME = /^(\d+)\.jsonl$/;

/** A run of numbered files. None is ever renamed, and an entry is one write, so no lock is needed. */
export function fileLog(folder: string, { maxBytes }: LogOptions): Log {
  const pathOf = (number: number) => join(folder, `${`${number}`.padStart(8, "0")}.jsonl`);
  const sizeOf = (number: number) => statSync(pathOf(number), { throwIfNoEntry: false })?.size;
  const isFull = (size: number) => size >= maxBytes / SEGMENTS;
  const segments = () =>
    namesIn(folder)
      .flatMap((name) => SEGMENT_NAME.exec(name)?.[1] ?? [])
      .map(Number)
      .sort((a, b) => a - b);
  let current = 0;

  function newestWithRoom(): number {
    makeFolder(folder);
    const numbers = segments();
    let newest = numbers.at(-1) ?? 1;
    while (isFull(sizeOf(newest) ?? 0)) newest++;
    for (const old of numbers.filter((number) => number <= newest - SEGMENTS))
      rmSync(pathOf(old), { force: true });
    return newest;
  }

  return {
    async append(entry) {
      const size = current === 0 ? undefined : sizeOf(current);
      if (size === undefined || isFull(size)) current = newestWithRoom();
      // The leading newline ends a line that a kill cut short.
      appendFileSync(pathOf(current), `\n${checkedEntry(entry)}\n`, { mode: FILE_MODE });
    },
    async query({ after = "0:0" } = {}) {
      const [first = 0, offset = 0] = after.split(":").map(Number);
      const lines: string[][] = [];
      let cursor = after;
      for (const number of segments().filter((each) => each >= first)) {
        const start = number === first ? offset : 0;
        const bytes = await buffer(createReadStream(pathOf(number), { start })).catch(
          ignoreMissing,
        );
        // A line without its end is still being written.
        const end = (bytes?.lastIndexOf("\n") ?? -1) + 1;
        lines.push(bytes?.toString("utf8", 0, end).split("\n").filter(Boolean) ?? []);
        cursor = `${number}:${start + end}`;
      }
      return { entries: lines.flat(), cursor };
    },
    watch: watchFolder(folder),
  };
}
