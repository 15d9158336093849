import { printable } from "../common/log.js";

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** On stderr, so that stdout stays the command's result. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Numbers are aligned right, and text left. */
export function printTable(header: string[], rows: (string | number)[][]): void {
  const text = (cell: string | number | undefined) =>
    typeof cell === "number" ? cell.toLocaleString("en-US") : (cell ?? "");
  const widths = header.map((title, i) =>
    rows.reduce((width, row) => Math.max(width, text(row[i]).length), title.length),
  );
  const isNumeric = header.map((_, i) => rows.some((row) => typeof row[i] === "number"));
  for (const row of [header, ...rows]) {
    print(
      widths
        .map((width, i) =>
          isNumeric[i] ? text(row[i]).padStart(width) : text(row[i]).padEnd(width),
        )
        .join("  ")
        .trimEnd(),
    );
  }
}
