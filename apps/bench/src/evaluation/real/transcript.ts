import { join } from "node:path";
import type { Call } from "../task.js";
import { TRANSCRIPTS } from "../transcript.js";

export const CONDITIONS = ["cold", "plain"] as const;
export type Condition = (typeof CONDITIONS)[number];

export const REAL_TRANSCRIPTS = join(TRANSCRIPTS, "real");

interface Turn {
  /** `result` is only the beginning of what the model read. */
  calls: (Call & { result: string })[];
  outputTokens: number;
  resultTokens: number;
}

/** Holds all that a report needs, so that none starts a server. */
export interface Transcript {
  version: 1;
  origin: "model-written";
  condition: Condition;
  task: string;
  /** The servers' instructions, the tool list and the task. */
  briefingTokens: number;
  turns: Turn[];
  /** Absent until the model answers. */
  end?: { answer: unknown; outputTokens: number; faults: string[] };
}

export function measure({ briefingTokens, turns, end }: Transcript) {
  const all = end ? [...turns, { outputTokens: end.outputTokens, resultTokens: 0 }] : turns;
  let context = briefingTokens;
  let billedTokens = 0;
  for (const { outputTokens, resultTokens } of all) {
    billedTokens += context + outputTokens;
    context += outputTokens + resultTokens;
  }
  const faults = end?.faults ?? ["no answer"];
  // A model that knows it has failed answers null.
  const isSilentlyWrong = end !== undefined && end.answer !== null && faults.length > 0;
  return { turns: all.length, billedTokens, faults, isSilentlyWrong };
}
