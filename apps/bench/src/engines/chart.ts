import { formatMs, type Timing } from "../harness/index.js";
import { OURS } from "./index.js";

const [WIDTH, LABEL_WIDTH, VALUE_WIDTH, ROW, HEADING] = [720, 110, 70, 20, 36];

/** Bars for each job's medians, as SVG. Each job has its own linear scale. */
export function drawChart(jobs: { title: string; times: Record<string, Timing> }[]): string {
  const parts: string[] = [];
  let y = 0;
  for (const { title, times } of jobs) {
    const bars = Object.entries(times).sort(([, a], [, b]) => a.median - b.median);
    const scale =
      (WIDTH - LABEL_WIDTH - VALUE_WIDTH) / Math.max(...bars.map(([, { median }]) => median));
    parts.push(`<text x="12" y="${y + 26}" font-weight="600">${title}</text>`);
    y += HEADING;
    for (const [name, { median }] of bars) {
      const width = Math.max(1.5, median * scale);
      parts.push(
        `<text x="${LABEL_WIDTH - 8}" y="${y + 12}" text-anchor="end">${name}</text>`,
        `<rect x="${LABEL_WIDTH}" y="${y + 1}" width="${width.toFixed(1)}" height="14" fill="${name === OURS ? "#0b6bcb" : "#a9b1ba"}"/>`,
        `<text x="${(LABEL_WIDTH + width + 6).toFixed(1)}" y="${y + 12}">${formatMs(median)}</text>`,
      );
      y += ROW;
    }
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + 12}" font-family="sans-serif" font-size="13" fill="#1f2328">
<title>Median time per script; shorter is better</title>
<rect width="100%" height="100%" fill="#fff"/>
${parts.join("\n")}
</svg>
`;
}
