import type { RawResult } from "@x/mcp-connection";

/** What happened in one run. It holds no arguments, results or source. */
export interface ActivityRecord {
  /** When it began, in ISO 8601. */
  time: string;
  /** A hash of the `runId`, which itself would give access to the run's results. */
  run?: string;
  frontEnd: string;
  kind: "script" | "call";
  language?: string;
  /** `ok`, or the error's code. */
  outcome: string;
  transpileMs: number;
  cpuMs: number;
  wallMs: number;
  calls: CallActivity[];
  answerBytes: number;
  /** What the tools returned, less the answer. */
  bytesKeptOut: number;
}

export interface CallActivity {
  server: string;
  tool: string;
  outcome: "finished" | "replayed" | "failed" | "unknown" | "refused";
  /** From the start of the run. */
  startMs: number;
  durationMs: number;
  bytes: number;
}

/** The rest, for an operator who asks for it. `calls` is in the order of the record's. */
export interface ActivityDetails {
  code?: string | undefined;
  input?: unknown;
  calls: { args: unknown; result?: RawResult | undefined }[];
  answer: unknown;
}
