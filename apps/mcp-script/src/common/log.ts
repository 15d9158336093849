export const LOG_LEVELS = ["trace", "debug", "info", "warn", "error"] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];
export type Log = (level: LogLevel, message: string, fields?: object) => void;

/** How much may wait in memory for whoever reads stderr. Further lines are dropped. */
const MAX_UNREAD_BYTES = 1024 * 1024;

/** One JSON object a line on stderr, or plain words where a person is reading. */
export function createLog(threshold: LogLevel, isForPeople: boolean): Log {
  let dropped = 0;
  const write: Log = (level, message, fields) => {
    const words = () =>
      `${level === "info" ? "" : `${level}: `}${message}${fields ? ` ${JSON.stringify(fields)}` : ""}`;
    const line = isForPeople
      ? printable(words())
      : JSON.stringify({ time: new Date().toISOString(), level, message, ...fields });
    process.stderr.write(`${line}\n`);
  };
  process.stderr.on("drain", () => {
    if (dropped > 0) write("warn", `${dropped} log lines were dropped, as stderr was not read.`);
    dropped = 0;
  });
  return (level, message, fields) => {
    if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(threshold)) return;
    if (process.stderr.writableLength > MAX_UNREAD_BYTES) dropped++;
    else write(level, message, fields);
  };
}

/** Servers and scripts write much of what we print. None of it may steer a terminal. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
