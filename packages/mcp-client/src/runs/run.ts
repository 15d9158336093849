import type { Connection } from "@x/mcp-connection";
import type { CallError } from "@x/script-runner";
import type { Budget } from "../answers/budget.js";
import type { Learning } from "../answers/learning.js";
import { Observations } from "../answers/observations.js";
import { Approvals, type PendingCall } from "../calls/approvals.js";
import { Sender } from "../calls/send.js";
import type { Catalog } from "../catalog/catalog.js";
import type { Answer, CallerOptions, McpScriptClientOptions, ScriptRequest } from "../types.js";
import { activityOf, type CallActivity, type ScriptActivity } from "./activity.js";
import type { Checker } from "./check.js";
import { type Entry, Journal } from "./journal.js";

/** What all runs of one client share. */
export interface Services {
  options: McpScriptClientOptions;
  catalog: Catalog;
  learning: Learning;
  checker: Checker;
  budget: Budget;
}

export interface CallRecord extends CallActivity, PendingCall {
  isReadOnly: boolean;
  entry?: Entry;
  error?: CallError;
}

/** Refused calls cost a script almost nothing, so their records need a bound of their own. */
const MAX_UNSENT_RECORDS = 100;

/** How many of a connection's restarts an answer has reported. */
const restartsTold = new WeakMap<Connection, number>();

/** The state of one script or one direct call, which `invoke` works on. */
export class Run {
  readonly services: Services;
  readonly journal: Journal;
  readonly allowedServers: readonly string[];
  readonly approvals: Approvals;
  readonly sender: Sender;
  readonly observations: Observations;
  readonly records: CallRecord[] = [];
  /** The connection that each server's name stood for when the run first used it. */
  readonly servers = new Map<string, Connection>();
  readonly earlierCall: (key: string) => Entry | undefined;
  readonly #frontEnd: string;
  readonly #time = Date.now();
  readonly #startedAt = performance.now();
  readonly #open = new Set<CallRecord>();
  #unsent = 0;

  constructor(
    services: Services,
    caller: CallerOptions & Pick<ScriptRequest, "allowedServers">,
    journal = Journal.empty(),
  ) {
    const { approve, howToApprove } = services.options;
    this.services = services;
    this.journal = journal;
    this.earlierCall = journal.reader();
    this.allowedServers = caller.allowedServers ?? [];
    this.approvals = new Approvals(caller.approve ?? approve, howToApprove);
    this.sender = new Sender(caller);
    this.observations = new Observations(services.learning);
    this.#frontEnd = caller.frontEnd ?? "library";
  }

  begin({ server, tool, args }: PendingCall): CallRecord {
    const times = { startMs: this.#elapsedMs(), durationMs: 0 };
    const record: CallRecord = {
      server,
      tool,
      args,
      outcome: "refused",
      isReadOnly: false,
      bytes: 0,
      ...times,
    };
    this.#open.add(record);
    return record;
  }

  /** Puts a call on record as it is sent or replayed. */
  keep(record: CallRecord, fields: Partial<CallRecord>): void {
    this.records.push(Object.assign(record, fields, { startMs: this.#elapsedMs() }));
  }

  end(record: CallRecord): void {
    if (!this.#open.delete(record)) return;
    record.durationMs = this.#elapsedMs() - record.startMs;
    if (!record.entry && this.#unsent++ < MAX_UNSENT_RECORDS) this.records.push(record);
  }

  hints(): string[] {
    const hints = this.observations.hints();
    for (const [server, connection] of this.servers) {
      const restarts = connection.status?.().restarts ?? 0;
      if (restarts <= (restartsTold.get(connection) ?? 0)) continue;
      restartsTold.set(connection, restarts);
      hints.push(
        `Server ${JSON.stringify(server)} was restarted, and has lost what it kept in memory.`,
      );
    }
    return hints;
  }

  /** Hands the run to `onActivity`, and gives the answer back. */
  async report<Given extends Answer>(answer: Given, script?: ScriptActivity): Promise<Given> {
    const { onActivity } = this.services.options;
    if (!onActivity) return answer;
    // Calls that the end of the run cut off, even before their server had listed its tools.
    for (const record of this.#open) this.end(record);
    const run = { time: this.#time, frontEnd: this.#frontEnd, wallMs: this.#elapsedMs() };
    const [record, details] = activityOf(run, this.records, answer, script);
    try {
      await onActivity(record, details);
    } catch (error) {
      // The calls have been made, so their answer must not be lost to a listener.
      process.emitWarning(`onActivity failed: ${error}`);
    }
    return answer;
  }

  #elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }
}
