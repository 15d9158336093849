// What a script's answer says about the results that it got: their types, and how it may have misread them.
import type { Aftermath } from "../answers/observations.js";
import type { CheckedScript } from "./check.js";
import { hintsOf } from "./lifecycle.js";
import type { Run } from "./run.js";

/** In characters. What follows may be cut to fit the answer's budget. */
const SURELY_SHOWN = 20_000;

export function describeResults(
  run: Run,
  checked: CheckedScript | undefined,
  { value, hasFailed, withTypes }: { value: unknown; hasFailed: boolean; withTypes: boolean },
): { learned: string | undefined; hints: string[] } {
  const { observations, journal } = run;
  const doubts = checked?.doubts(observations.typesNow()) ?? [];
  let answer: string | undefined;
  const aftermath: Aftermath = {
    code: journal.script.code,
    hasFailed,
    shows(json) {
      answer ??= JSON.stringify(value)?.slice(0, SURELY_SHOWN) ?? "";
      return answer.includes(json);
    },
    isDoubted: ({ server, definition }) =>
      doubts.some((one) => one.server === server && one.tool === definition.name),
  };
  const samples = observations.samples(aftermath);
  // A sample goes with the types, unless it is a warning or the caller gets none.
  const warnings = samples.filter(({ isMisread }) => isMisread || (hasFailed && !withTypes));
  const comments = samples.filter((one) => !warnings.includes(one)).map(({ text }) => `// ${text}`);
  const types = withTypes ? [...observations.news(aftermath), ...comments] : [];
  // The checker has already named a misspelt argument that stands in the source.
  const isNews = (hint: string) =>
    !doubts.some((doubt) => doubt.hint?.includes(hint.split(" may be ignored")[0] ?? hint));
  return {
    learned: types.join("\n") || undefined,
    hints: [
      ...doubts.flatMap(({ hint }) => hint ?? []),
      ...warnings.map(({ text }) => text),
      ...hintsOf(run).filter(isNews),
    ],
  };
}
