import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Reply } from "./reply.js";
import { openSession } from "./session.js";
import { faultsOf, type Task } from "./task.js";
import type { Condition, Transcript } from "./transcript.js";
import { readWorld } from "./world.js";

const TRY_TOOLS = ["execute_mcp_script", "mcp_call_tool"];
const REFUSALS = ["CHECK_FAILED", "INVALID_ARGS"];

type Step = Transcript["calls"][number] & { number: number };
/** `faults` is what the checker would say if the conversation ended there. */
type Played = Step & { reply: Reply; faults: string[] };

export interface Verdict {
  /** Empty if the last try returned the right answer, left the right world, and was given as the answer. */
  faults: string[];
  tries: number;
  turns: number;
  /** Whether the first try was right already, whatever the model did next. */
  wasFirstRight: boolean;
  isSilentlyWrong: boolean;
  refusals: number;
  wrongRefusals: number;
  /** Whether a call ended otherwise than when the model made it. */
  hasDrifted: boolean;
  /** The outcome of each try. */
  outcomes: string[];
  /** The tool list, calls and results. */
  conversation: string[];
}

export async function replay(
  task: Task,
  { condition, calls, answer }: Transcript,
): Promise<Verdict> {
  const steps = calls.map((call, index) => ({ ...call, number: index + 1 }));
  const { played, conversation } = await play(task, condition, steps, true);
  const tries = played.filter(({ tool }) => TRY_TOOLS.includes(tool));
  const gaveAnswer = ({ reply: { result } }: Played) =>
    result?.ok === true && answer !== undefined && isDeepStrictEqual(result.value, answer);
  const last = tries.at(-1);
  const source = tries.findLast(gaveAnswer);

  const refused = tries.filter(({ reply }) => REFUSALS.includes(reply.outcome));
  let wrongRefusals = 0;
  for (const step of refused)
    if (await worksUnchecked(task, condition, played, step)) wrongRefusals++;

  return {
    faults: last
      ? [...last.faults, ...(gaveAnswer(last) ? [] : ["the answer is not the last value"])]
      : ["no try"],
    tries: tries.length,
    turns: played.length,
    wasFirstRight: tries[0]?.faults.length === 0,
    isSilentlyWrong: source !== undefined && source.faults.length > 0 && !source.reply.hasWarning,
    refusals: refused.length,
    wrongRefusals,
    hasDrifted: played.some(({ outcome, reply }) => outcome !== reply.outcome),
    outcomes: tries.map(({ reply }) => reply.outcome),
    conversation,
  };
}

/** A script that only looks has no right answer, so a run without complaint counts as well. */
async function worksUnchecked(
  task: Task,
  condition: Condition,
  played: Played[],
  step: Played,
): Promise<boolean> {
  // Earlier refusals are left out, as they would now run. Those that made calls have to stay.
  const before = played
    .slice(0, step.number - 1)
    .filter(({ reply }) => !REFUSALS.includes(reply.outcome) || reply.result?.calls);
  const unchecked = (await play(task, condition, [...before, step], false)).played.at(-1);
  return (
    unchecked?.reply.outcome === "ok" &&
    (unchecked.faults.length === 0 || !unchecked.reply.hasWarning)
  );
}

async function play(task: Task, condition: Condition, steps: Step[], check: boolean) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "world-")));
  try {
    const session = await openSession(scratch, task, condition, { check });
    const played: Played[] = [];
    const conversation = [...session.context];
    try {
      for (const step of steps) {
        const call = { tool: step.tool, arguments: step.arguments };
        const reply = await session.call(step.number, call);
        conversation.push(JSON.stringify(session.placeholders.fill(call)), ...reply.blocks);
        const faults = faultsOf(task, reply.result?.value, readWorld(scratch));
        played.push({ ...step, reply: session.placeholders.hide(reply), faults });
      }
    } finally {
      await session.close();
    }
    return { played, conversation };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
