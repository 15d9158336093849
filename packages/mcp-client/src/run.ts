import type { RunUsage } from "@x/script-runner";
import type { ActivityDetails, ActivityRecord } from "./activity.js";
import type { Budget } from "./budget.js";
import type { Catalog } from "./catalog.js";
import type { Checker } from "./checker.js";
import { Gate } from "./gate.js";
import type { Journal } from "./journal.js";
import type { Learning } from "./learning.js";
import { Observations } from "./observations.js";
import type { Answer, CallerOptions, McpScriptClientOptions } from "./types.js";

/** What all runs of one client share. */
export interface Services {
  options: McpScriptClientOptions;
  catalog: Catalog;
  learning: Learning;
  checker: Checker | undefined;
  budget: Budget;
  /** By server: how many of its restarts an answer has reported. */
  restartsTold: Map<string, number>;
}

const DEFAULT_HOW = (name: string) =>
  `The user can allow it with a policy rule for ${JSON.stringify(name)}.`;

/** What a script and a direct call have in common: a gate, hints and a record. */
export class Run {
  readonly gate: Gate;
  readonly observations: Observations;
  readonly #services: Services;
  readonly #frontEnd: string;
  readonly #time = Date.now();
  readonly #startedAt = performance.now();

  constructor(services: Services, caller: CallerOptions, journal: Journal) {
    const { options, catalog, learning, checker } = services;
    const { approve = options.approve } = caller;
    this.#services = services;
    this.#frontEnd = caller.frontEnd ?? "library";
    this.observations = new Observations(catalog, learning);
    const howToApprove = options.howToApprove ?? DEFAULT_HOW;
    this.gate = new Gate(
      { catalog, checker, journal, howToApprove, observations: this.observations },
      { ...caller, approve },
    );
  }

  hints(): string[] {
    const { catalog, restartsTold } = this.#services;
    const hints = this.observations.hints();
    for (const server of new Set(this.gate.records.map((record) => record.server))) {
      const restarts = catalog.entry(server).connection.status?.().restarts ?? 0;
      if (restarts <= (restartsTold.get(server) ?? 0)) continue;
      restartsTold.set(server, restarts);
      hints.push(
        `Server ${JSON.stringify(server)} was restarted, and has lost what it kept in memory.`,
      );
    }
    return hints;
  }

  report(
    answer: Answer,
    script?: { run: string; code: string | undefined; input: unknown; usage: RunUsage | undefined },
  ): void {
    const { onActivity } = this.#services.options;
    if (!onActivity) return;
    const { records } = this.gate;
    const usage = script?.usage;
    const answerBytes = Buffer.byteLength(JSON.stringify(answer));
    const record: ActivityRecord = {
      time: new Date(this.#time).toISOString(),
      ...(script && { run: script.run }),
      frontEnd: this.#frontEnd,
      kind: script ? "script" : "call",
      ...(usage && { language: usage.language }),
      outcome: answer.ok ? "ok" : answer.error.code,
      transpileMs: rounded(usage?.transpileMs ?? 0),
      cpuMs: rounded(usage?.cpuMs ?? 0),
      wallMs: rounded(performance.now() - this.#startedAt),
      calls: records.map(({ server, tool, outcome, startMs, durationMs, bytes }) => ({
        server,
        tool,
        outcome,
        startMs: rounded(startMs),
        durationMs: rounded(durationMs),
        bytes,
      })),
      answerBytes,
      bytesKeptOut: Math.max(0, records.reduce((sum, { bytes }) => sum + bytes, 0) - answerBytes),
    };
    const calls = records.map(({ args, entry }) => ({ args, result: entry?.result }));
    const details: ActivityDetails = { code: script?.code, input: script?.input, calls, answer };
    try {
      onActivity(record, details);
    } catch (error) {
      // The calls have been made, so their answer must not be lost to a listener.
      process.emitWarning(`onActivity failed: ${error}`);
    }
  }
}

function rounded(ms: number): number {
  return Math.round(ms * 100) / 100;
}
