import { replay, type Verdict } from "../evaluation/replay.js";
import { sum } from "../evaluation/tasks/sums.js";
import { tasks } from "../evaluation/tasks.js";
import {
  CONDITIONS,
  type Condition,
  readTranscript,
  TRANSCRIPTS,
  transcriptPath,
} from "../evaluation/transcript.js";
import { countTokens, printTable, printTarget } from "../harness/index.js";

type Result = Verdict & { id: string; condition: Condition };

const isSolvedIn =
  (most: number) =>
  ({ faults, tries }: Result) =>
    faults.length === 0 && tries <= most;
const share = (results: Result[], test: (result: Result) => boolean) =>
  (100 * results.filter(test).length) / results.length;
const tally = (test: (result: Result) => boolean) => (results: Result[]) =>
  `${results.filter(test).length} (${share(results, test).toFixed(0)}%)`;
const mean = (digits: number, figure: (result: Result) => number) => (results: Result[]) =>
  Number((sum(results, figure) / results.length).toFixed(digits));
const silentlyWrong = (results: Result[]) =>
  results.filter(({ isSilentlyWrong }) => isSilentlyWrong).length;
const wronglyRefused = (results: Result[]) => sum(results, ({ wrongRefusals }) => wrongRefusals);

const MEASURES: Record<string, (results: Result[]) => string | number> = {
  "Tasks recorded": (results) => `${results.length} of ${tasks.length}`,
  "Solved in one try": tally(isSolvedIn(1)),
  "First try right, even if more followed": tally(({ wasFirstRight }) => wasFirstRight),
  "Solved within two tries": tally(isSolvedIn(2)),
  "Solved at all": tally(isSolvedIn(Number.POSITIVE_INFINITY)),
  "Tries a task": mean(2, ({ tries }) => tries),
  "Turns a task": mean(2, ({ turns }) => turns),
  "Tokens a task": mean(0, ({ conversation }) => sum(conversation, countTokens)),
  "Silent wrong answers": silentlyWrong,
  "Refusals by the checks": (results) => sum(results, ({ refusals }) => refusals),
  "Correct scripts refused": wronglyRefused,
  "Replays that differ from the record": (results) =>
    results.filter(({ hasDrifted }) => hasDrifted).length,
};

export async function run(): Promise<void> {
  const results: Result[] = [];
  for (const condition of CONDITIONS) {
    for (const task of tasks) {
      const transcript = readTranscript(transcriptPath(TRANSCRIPTS, condition, task.id));
      if (transcript) results.push({ ...(await replay(task, transcript)), id: task.id, condition });
    }
  }
  if (results.length === 0) return console.log("Skipped: no transcript has been recorded.\n");

  const under = (condition: Condition) =>
    results.filter((result) => result.condition === condition);
  const conditions = CONDITIONS.filter((condition) => under(condition).length > 0);
  console.log("Model-written scripts, replayed against fresh servers.\n");
  printTable(
    ["", ...conditions],
    Object.entries(MEASURES).map(([label, measure]) => [
      label,
      ...conditions.map((condition) => measure(under(condition))),
    ]),
  );
  printStumbles(results.filter((result) => !isSolvedIn(1)(result) || result.hasDrifted));

  if (conditions.includes("learned"))
    printTarget("first try, learned", share(under("learned"), isSolvedIn(1)), { atLeast: 90 }, "%");
  for (const condition of conditions)
    printTarget(
      `within two tries, ${condition}`,
      share(under(condition), isSolvedIn(2)),
      { atLeast: 100 },
      "%",
    );
  printTarget("silent wrong answers", silentlyWrong(results), { atMost: 0 });
  printTarget("correct scripts refused", wronglyRefused(results), { atMost: 0 });
}

function printStumbles(results: Result[]): void {
  if (results.length === 0) return;
  printTable(
    ["Task", "Tries", "End"],
    results.map(
      ({ condition, id, outcomes, faults, isSilentlyWrong, wrongRefusals, hasDrifted }) => [
        `${condition} ${id}`,
        outcomes.join(", "),
        [
          ...(faults.length > 0 ? faults : ["solved"]),
          ...(isSilentlyWrong ? ["silent"] : []),
          ...(wrongRefusals > 0 ? ["a correct script was refused"] : []),
          ...(hasDrifted ? ["differs from the record"] : []),
        ].join("; "),
      ],
    ),
  );
}
