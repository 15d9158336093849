import { formatRatio, printTable, printTarget } from "../../harness/index.js";
import { readTranscript, transcriptPath } from "../transcript.js";
import { tasks } from "./tasks.js";
import { CONDITIONS, measure, type Transcript } from "./transcript.js";

type Result = ReturnType<typeof measure>;

function cellsOf(result: Result | undefined): (string | number)[] {
  if (!result) return ["not recorded", "", ""];
  const { faults, isSilentlyWrong, turns, billedTokens } = result;
  const words = [...faults, ...(isSilentlyWrong ? ["silent"] : [])];
  return [words.join("; ") || "solved", turns, billedTokens];
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

export function printReport(folder: string): void {
  const rows = tasks.map(({ id, servers }) => {
    const [cold, plain] = CONDITIONS.map((condition) => {
      const transcript = readTranscript<Transcript>(transcriptPath(folder, condition, id));
      return transcript && measure(transcript);
    });
    const ratio = cold && plain && cold.billedTokens / plain.billedTokens;
    return { label: `${id} (${servers.join(", ")})`, cold, plain, ratio };
  });
  if (!rows.some(({ cold, plain }) => cold || plain)) {
    console.log("Skipped: no transcript has been recorded.\n");
    return;
  }

  console.log(
    "Model-written sessions, through mcp-script (cold) and on plain MCP. Tokens are as billed.\n",
  );
  printTable(
    ["Task", "Cold", "Turns", "Tokens", "Plain", "Turns", "Tokens", "Ratio"],
    rows.map(({ label, cold, plain, ratio }) => [
      label,
      ...cellsOf(cold),
      ...cellsOf(plain),
      ratio ? formatRatio(ratio) : "",
    ]),
  );
  const count = (test: (row: (typeof rows)[number]) => unknown) => rows.filter(test).length;
  const ratios = rows.flatMap(({ ratio }) => ratio ?? []);
  console.log(
    `Plain MCP: ${count(({ plain }) => plain?.faults.length === 0)} solved, ${count(({ plain }) => plain?.isSilentlyWrong)} silently wrong. ${ratios.length} of ${tasks.length} tasks are recorded in both conditions.\n`,
  );
  printTarget(
    "silently wrong, cold",
    count(({ cold }) => cold?.isSilentlyWrong),
    { atMost: 0 },
  );
  printTarget(
    "solved, cold",
    count(({ cold }) => cold?.faults.length === 0),
    { atLeast: tasks.length },
  );
  if (ratios.length === 0) return;
  printTarget("tasks above plain MCP's tokens", ratios.filter((ratio) => ratio > 1).length, {
    atMost: 0,
  });
  printTarget("median ratio of tokens", median(ratios), { atMost: 1 / 3 }, "x");
}
