type Cell = string | number;

const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const plain = new Intl.NumberFormat("en-US", { maximumFractionDigits: 3 });

export const formatMs = (ms: number): string => `${threeDigits.format(ms)} ms`;
export const formatRatio = (ratio: number): string => `${threeDigits.format(ratio)}x`;

/** Prints a Markdown table: the first column is a label, the others are aligned right. */
export function printTable(header: string[], rows: Cell[][]): void {
  const cells = [header, ...rows].map((row) => row.map(formatCell));
  const widths = header.map((_, column) =>
    Math.max(3, ...cells.map((row) => row[column]?.length ?? 0)),
  );
  const lines = cells.map((row) =>
    widths.map((width, column) => (row[column] ?? "")[column ? "padStart" : "padEnd"](width)),
  );
  const rule = widths.map((width, column) => (column ? ":" : "").padStart(width, "-"));
  lines.splice(1, 0, rule);
  console.log(`${lines.map((line) => `| ${line.join(" | ")} |`).join("\n")}\n`);
}

function formatCell(cell: Cell): string {
  return typeof cell === "number" ? plain.format(cell) : cell.replaceAll("|", "\\|");
}

type Bound = { atLeast: number } | { atMost: number };

/** Prints whether `measured` keeps to its bound. `unit` follows both numbers: "x", " ms", "%". */
export function printTarget(label: string, measured: number, bound: Bound, unit = ""): void {
  const [words, limit, met] =
    "atLeast" in bound
      ? ["at least", bound.atLeast, measured >= bound.atLeast]
      : ["at most", bound.atMost, measured <= bound.atMost];
  const target = `${words} ${plain.format(limit)}${unit}`;
  console.log(
    `- ${met ? "met" : "**missed**"}: ${label}: ${plain.format(measured)}${unit} (target: ${target})\n`,
  );
}
