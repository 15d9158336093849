import { readActivity } from "@x/activity";
import { UserError } from "../../common/errors.js";
import { inHome } from "../../config/home.js";
import { note, print, printJson, printTable } from "../output.js";

export interface ActivityOptions {
  language?: string;
  outcome?: string;
  limit?: number;
  json?: boolean;
}

const ROWS_SHOWN = 20;

export async function activity({
  json,
  limit = json ? undefined : ROWS_SHOWN,
  language,
  outcome,
}: ActivityOptions): Promise<void> {
  const { records, totals, unreadable } = await readActivity(inHome("activity"), {
    language,
    outcome: outcome && /^(failed|error)$/i.test(outcome) ? "error" : outcome,
    limit,
  }).catch((error: Error) => {
    throw new UserError(`Cannot read the activity log: ${error.message}`, 1);
  });
  if (unreadable > 0)
    note(
      `${unreadable} lines of the log could not be read: they were cut short, or a later release wrote them.`,
    );
  if (json) return printJson({ records, totals });
  if (totals.runs === 0) return print("No runs match.");

  const ms = (value: number) => Math.round(value * 10) / 10;
  printTable(
    [
      "TIME",
      "VIA",
      "LANGUAGE",
      "OUTCOME",
      "CALLS",
      "TRANSPILE MS",
      "CPU MS",
      "WALL MS",
      "BYTES KEPT OUT",
    ],
    [
      ...records.map((record) => [
        record.time.replace(/\.\d+/, ""),
        record.frontEnd,
        record.language ?? "-",
        record.outcome,
        record.calls.length,
        ms(record.transpileMs),
        ms(record.cpuMs),
        ms(record.wallMs),
        record.bytesKeptOut,
      ]),
      [
        `Total of ${totals.runs}`,
        "",
        "",
        `${totals.failed} failed`,
        totals.calls,
        ms(totals.transpileMs),
        ms(totals.cpuMs),
        ms(totals.wallMs),
        totals.bytesKeptOut,
      ],
    ],
  );
}
