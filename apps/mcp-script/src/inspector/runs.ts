import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Activity, readActivity, type StoredRecord } from "@x/activity";
import type { RunList, RunRow } from "@x/inspector/protocol";

const MAX_RUNS = 500;
const MAX_NAMED_TOOLS = 4;

/** The latest runs in the activity log, which other processes write to as well. */
export class Runs {
  readonly #directory: string;
  #latest: { stamp: string; activity: Promise<Activity> } | undefined;

  constructor(directory: string) {
    this.#directory = directory;
  }

  /** Changes when the log does, and costs no reading. */
  stamp(): string {
    const files = existsSync(this.#directory) ? readdirSync(this.#directory) : [];
    const sizeOf = (file: string) =>
      statSync(join(this.#directory, file), { throwIfNoEntry: false })?.size;
    return files.map(sizeOf).join();
  }

  async list(): Promise<Omit<RunList, "isRecording">> {
    const { records, totals } = await this.#read();
    return { runs: records.map(rowOf).reverse(), totals };
  }

  /** Ids come from the last list, so the log is not read again. */
  async byId(id: string): Promise<StoredRecord | undefined> {
    return (await (this.#latest?.activity ?? this.#read())).records.find(
      (record) => idOf(record) === id,
    );
  }

  /** The log holds only the start of a `runId`'s hash. */
  async byRunId(runId: string): Promise<StoredRecord | undefined> {
    const hash = createHash("sha256").update(runId).digest("hex");
    return (await this.#read()).records.findLast(({ run }) => run && hash.startsWith(run));
  }

  #read(): Promise<Activity> {
    const stamp = this.stamp();
    if (this.#latest?.stamp !== stamp)
      this.#latest = { stamp, activity: readActivity(this.#directory, { limit: MAX_RUNS }) };
    return this.#latest.activity;
  }
}

function idOf({ time, run = "", wallMs, answerBytes }: StoredRecord): string {
  return [Date.parse(time), run.slice(0, 8), wallMs, answerBytes].join("-");
}

function rowOf(record: StoredRecord): RunRow {
  const { calls, details: _details, ...fields } = record;
  const tools = [...new Set(calls.map(({ tool }) => tool))].slice(0, MAX_NAMED_TOOLS);
  return { ...fields, id: idOf(record), callCount: calls.length, tools };
}
