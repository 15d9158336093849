import { formatRatio, printTable, printTarget } from "../harness/index.js";
import type { Measures } from "./measure.js";
import { median, sum } from "./tasks/sums.js";

/** One task: its session through mcp-script, and its session on plain MCP. */
export interface Pair {
  label: string;
  ours: Measures | undefined;
  plain: Measures | undefined;
}

function cellsOf(result: Measures | undefined): (string | number)[] {
  if (!result) return ["not recorded", "", ""];
  const { faults, isSilentlyWrong, turns, billedTokens } = result;
  const words = [...faults, ...(isSilentlyWrong ? ["silent"] : [])];
  return [words.join("; ") || "solved", turns, billedTokens];
}

const solved = (results: Measures[]) => results.filter(({ faults }) => faults.length === 0).length;
const silent = (results: Measures[]) => results.filter((result) => result.isSilentlyWrong).length;
const SUMMARY: Record<string, (results: Measures[]) => number> = {
  "Sessions, one a task": (results) => results.length,
  Solved: solved,
  "Silently wrong": silent,
  "Turns, in all": (results) => sum(results, ({ turns }) => turns),
  "Tokens, median": (results) => Math.round(median(results.map((each) => each.billedTokens))),
  "Tokens, in all": (results) => sum(results, ({ billedTokens }) => billedTokens),
};

/** The summary and the targets count only tasks that are recorded on both sides. */
export function printComparison(condition: string, all: Pair[]): void {
  const pairs = all.flatMap(({ ours, plain }) => (ours && plain ? { ours, plain } : []));
  console.log(
    `Model-written sessions through mcp-script (${condition}) and on plain MCP. ${pairs.length} of ${all.length} tasks are recorded on both. Tokens are as billed.\n`,
  );
  if (pairs.length === 0) return;
  const [ours, plain] = [pairs.map(({ ours }) => ours), pairs.map(({ plain }) => plain)];
  printTable(
    ["", "mcp-script", "Plain MCP"],
    Object.entries(SUMMARY).map(([label, figure]) => [label, figure(ours), figure(plain)]),
  );
  printTable(
    ["Task", "mcp-script", "Turns", "Tokens", "Plain MCP", "Turns", "Tokens", "Ratio"],
    all.map(({ label, ours, plain }) => [
      label,
      ...cellsOf(ours),
      ...cellsOf(plain),
      ours && plain ? formatRatio(ours.billedTokens / plain.billedTokens) : "",
    ]),
  );
  const ratios = pairs.map(({ ours, plain }) => ours.billedTokens / plain.billedTokens);
  printTarget(`silently wrong, ${condition}`, silent(ours), { atMost: 0 });
  printTarget(`solved, ${condition}`, solved(ours), { atLeast: all.length });
  printTarget("tasks above plain MCP's tokens", ratios.filter((ratio) => ratio > 1).length, {
    atMost: 0,
  });
  printTarget("median ratio of tokens", median(ratios), { atMost: 1 / 3 }, "x");
}
