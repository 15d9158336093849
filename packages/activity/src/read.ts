import { readFile } from "node:fs/promises";
import type { ActivityRecord } from "@x/mcp-client";
import { FORMAT_VERSION, segmentNumbers, segmentPath } from "./segments.js";

export type StoredRecord = ActivityRecord & { details?: unknown };

export interface ActivityFilter {
  language?: string | undefined;
  /** `ok`, `error` for any failure, or an error code. */
  outcome?: string | undefined;
  /** Only the latest so many records are returned. The totals still count all that match. */
  limit?: number | undefined;
}

export interface ActivityTotals {
  runs: number;
  failed: number;
  calls: number;
  transpileMs: number;
  cpuMs: number;
  wallMs: number;
  bytesKeptOut: number;
}

export interface Activity {
  /** Oldest first. */
  records: StoredRecord[];
  totals: ActivityTotals;
  /** Lines that a kill cut short, or that a later release wrote. */
  unreadable: number;
}

export async function readActivity(
  directory: string,
  filter: ActivityFilter = {},
): Promise<Activity> {
  const records: StoredRecord[] = [];
  let unreadable = 0;
  for (const number of segmentNumbers(directory)) {
    const text = await readFile(segmentPath(directory, number), "utf8").catch(
      (error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT") return "";
        throw error;
      },
    );
    for (const line of text.split("\n").filter(Boolean)) {
      const record = parseRecord(line);
      if (!record) unreadable++;
      else if (matches(record, filter)) records.push(record);
    }
  }
  const { limit = records.length } = filter;
  return {
    records: records.slice(Math.max(0, records.length - limit)),
    totals: totalsOf(records),
    unreadable,
  };
}

function parseRecord(line: string): StoredRecord | undefined {
  try {
    const { version, ...record } = JSON.parse(line);
    return version === FORMAT_VERSION && Array.isArray(record.calls) ? record : undefined;
  } catch {
    return undefined;
  }
}

function matches(record: ActivityRecord, { language, outcome }: ActivityFilter): boolean {
  if (language !== undefined && record.language !== language) return false;
  if (outcome === undefined) return true;
  return outcome === "error"
    ? record.outcome !== "ok"
    : record.outcome.toLowerCase() === outcome.toLowerCase();
}

function totalsOf(records: ActivityRecord[]): ActivityTotals {
  const sum = (part: (record: ActivityRecord) => number) =>
    Math.round(records.reduce((total, record) => total + part(record), 0) * 100) / 100;
  return {
    runs: records.length,
    failed: sum((record) => Number(record.outcome !== "ok")),
    calls: sum((record) => record.calls.length),
    transpileMs: sum((record) => record.transpileMs),
    cpuMs: sum((record) => record.cpuMs),
    wallMs: sum((record) => record.wallMs),
    bytesKeptOut: sum((record) => record.bytesKeptOut),
  };
}
