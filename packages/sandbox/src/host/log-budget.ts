import { MAX_LOG_CHARACTERS, MAX_LOG_ENTRIES } from "../protocol.js";
import type { LogEntry, LogLevel } from "../sandbox.js";

const LEVELS: readonly unknown[] = ["log", "info", "warn", "error", "debug"] satisfies LogLevel[];
const CUT = `[log cut: the limit is ${MAX_LOG_ENTRIES} entries or ${MAX_LOG_CHARACTERS} characters]`;

/** Passes entries on until the log is full, then says so once. */
export function withinLogBudget(
  onLog: (entry: LogEntry) => void,
): (level: unknown, text: unknown) => void {
  let entries = MAX_LOG_ENTRIES;
  let characters = MAX_LOG_CHARACTERS;
  return (level, text) => {
    if (entries < 0 || characters < 0 || typeof text !== "string" || !LEVELS.includes(level))
      return;
    if (entries-- > 0) onLog({ level: level as LogLevel, text: text.slice(0, characters) });
    characters -= text.length;
    if (entries < 0 || characters < 0) onLog({ level: "warn", text: CUT });
  };
}
