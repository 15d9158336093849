import { setMaxListeners } from "node:events";
import type { CallFailure, ElicitHandler, RawResult, Tool } from "@x/mcp-connection";
import type { CallContext } from "@x/sandbox";
import { ToolRefusal } from "@x/script-runner";
import type { CallActivity } from "./activity.js";
import { Approvals, type PendingCall } from "./approvals.js";
import type { Catalog } from "./catalog.js";
import type { Checker } from "./checker.js";
import { Deadline, settlesWithin } from "./deadline.js";
import { callKey, type Entry, type Journal } from "./journal.js";
import type { Observations } from "./observations.js";
import { isReadOnly } from "./policy.js";
import type { CallerOptions } from "./types.js";
import { checked, errorText, heldBytes, type Payload, unwrap } from "./unwrap.js";

export interface GateCall extends PendingCall {
  via: "sdk" | "raw" | "call_tool" | "direct" | "pass-through";
}

export interface CallRecord extends CallActivity, GateCall {
  isReadOnly: boolean;
  entry?: Entry;
  /** Why it failed. */
  reason?: string;
}

export interface GateParts {
  catalog: Catalog;
  checker: Checker | undefined;
  observations: Observations;
  journal: Journal;
  howToApprove(name: string): string;
}

/** Refused calls cost a script almost nothing, so their records need a bound of their own. */
const MAX_REFUSED_RECORDS = 100;

/** Every upstream call of one run passes here: policy, checks, journal, approval, then the server. */
export class Gate {
  readonly records: CallRecord[] = [];
  readonly #parts: GateParts;
  readonly #caller: CallerOptions;
  readonly #approvals: Approvals | undefined;
  readonly #nextEntry: (key: string) => Entry | undefined;
  readonly #startedAt = performance.now();
  readonly #inFlight = new Set<Promise<unknown>>();
  /** Every clock that a server's question must stop. */
  readonly #clocks = new Set<CallContext>();
  readonly #relays = new Map<string, ElicitHandler>();
  /** So that a retry loop cannot get past a refusal by using up the journal's entries. */
  readonly #notRepeated = new Map<string, Entry>();
  #abort: AbortController | undefined;
  #refused = 0;

  constructor(parts: GateParts, caller: CallerOptions) {
    this.#parts = parts;
    this.#caller = caller;
    this.#approvals = caller.approve && new Approvals(caller.approve);
    this.#nextEntry = parts.journal.reader();
  }

  /** `payload` is missing exactly when the result is an error. */
  async call(
    call: GateCall,
    context: CallContext,
  ): Promise<{ result: RawResult; payload?: Payload }> {
    const startMs = performance.now() - this.#startedAt;
    const record: CallRecord = {
      ...call,
      outcome: "refused",
      startMs,
      durationMs: 0,
      bytes: 0,
      isReadOnly: false,
    };
    try {
      return await this.#pass(call, record, context);
    } catch (error) {
      record.reason = (error as Error).message;
      if (record.outcome === "refused" && !(error instanceof ToolRefusal))
        record.outcome = "failed";
      if (!record.entry && this.#refused++ < MAX_REFUSED_RECORDS) this.records.push(record);
      throw error;
    } finally {
      record.durationMs = performance.now() - this.#startedAt - record.startMs;
    }
  }

  /** Gives the calls in flight `graceMs` to finish, so that their outcome is known, and cancels the rest. */
  async close(graceMs: number): Promise<void> {
    if (this.#inFlight.size === 0) return;
    if (graceMs > 0)
      await settlesWithin(Promise.allSettled(this.#inFlight), graceMs, this.#caller.signal);
    const nowMs = performance.now() - this.#startedAt;
    for (const record of this.records) record.durationMs ||= nowMs - record.startMs;
    if (this.#inFlight.size > 0) this.#abort?.abort(new Error("The run has ended"));
  }

  async #pass(call: GateCall, record: CallRecord, context: CallContext) {
    const { catalog, checker, journal, observations } = this.#parts;
    const { server, args, via } = call;
    // Never the cached list: a tool may have become destructive since.
    const listing = await catalog.live(server, { signal: context.signal });
    if (listing.denied.has(call.tool))
      throw new ToolRefusal("PERMISSION_DENIED", "the operator's policy denies this tool");
    const { tool, verdict } = listing.byName.get(call.tool) ?? {};
    if (!tool) throw new Error("the server no longer has this tool");
    record.isReadOnly = isReadOnly(tool);
    // mcpproxy scripts and hosts expect the server's own word on bad arguments.
    if (via !== "call_tool" && via !== "pass-through") checker?.checkCall(server, tool, args);

    const key = callKey(server, tool.name, args);
    const earlier = this.#nextEntry(key) ?? this.#notRepeated.get(key);
    if (earlier?.result) {
      const payload = unwrap(earlier.result);
      this.records.push(
        Object.assign(record, {
          outcome: "replayed",
          entry: earlier,
          bytes: Buffer.byteLength(payload.json),
        }),
      );
      return { result: earlier.result, payload };
    }
    if (earlier && !record.isReadOnly) {
      this.#notRepeated.set(key, earlier);
      throw notRepeated(earlier);
    }

    // A pass-through keeps its annotations, so the host has asked about a destructive one already.
    if (verdict === "ask" || (verdict === "destructive" && via !== "pass-through"))
      await this.#approve(call, key, context);
    context.signal.throwIfAborted();

    if (earlier) journal.forget(key, earlier);
    const entry = journal.begin(key, record.isReadOnly ? undefined : `${server}.${tool.name}`);
    this.records.push(
      Object.assign(record, {
        outcome: "unknown",
        entry,
        startMs: performance.now() - this.#startedAt,
      }),
    );
    const fail = () => {
      record.outcome = "failed";
      journal.forget(key, entry);
    };
    const sending = this.#send(server, tool, args, context).then(
      (result) => {
        if (result.isError) {
          fail();
          record.reason = errorText(result);
          return { result };
        }
        const payload = unwrap(result);
        record.outcome = "finished";
        record.bytes = Buffer.byteLength(payload.json);
        journal.finish(entry, result, heldBytes(result, record.bytes));
        observations.add({
          server,
          tool,
          result,
          payload,
          isUnwrapped: via === "sdk" || via === "direct",
        });
        // A fallback lives as long as the run, and must not hold more than the journal may.
        return { result, payload: entry.result ? payload : checked(payload) };
      },
      (error: CallFailure) => {
        if (error.sent === false || error.rpcCode !== undefined) fail();
        throw error;
      },
    );
    this.#inFlight.add(sending);
    return sending.finally(() => this.#inFlight.delete(sending));
  }

  async #approve(
    { server, tool, args }: GateCall,
    key: string,
    context: CallContext,
  ): Promise<void> {
    const answer = await this.#approvals?.ask({ server, tool, args }, key, context);
    if (answer === false)
      throw new ToolRefusal("APPROVAL_DECLINED", "the user declined it. Do not try it again");
    if (answer === true) return;
    const how = this.#parts.howToApprove(`${server}.${tool}`);
    throw new ToolRefusal(
      "APPROVAL_REQUIRED",
      `it needs a person's approval, and nobody can be asked here. ${how}`,
    );
  }

  async #send(server: string, tool: Tool, args: unknown, context: CallContext): Promise<RawResult> {
    const { connection, toolTimeoutMs } = this.#parts.catalog.entry(server);
    const { onProgress, onElicit } = this.#caller;
    if (!this.#abort) {
      this.#abort = new AbortController();
      setMaxListeners(0, this.#abort.signal);
    }
    const deadline =
      toolTimeoutMs === undefined ? undefined : new Deadline(toolTimeoutMs, this.#abort.signal);
    this.#clocks.add(context).add(deadline ?? context);
    try {
      return await connection.callTool(tool.name, args, {
        signal: (deadline ?? this.#abort).signal,
        onProgress:
          onProgress && ((progress) => onProgress({ ...progress, server, tool: tool.name })),
        onElicit: onElicit && this.#relayFor(server, onElicit),
      });
    } finally {
      deadline?.dispose();
      if (deadline) this.#clocks.delete(deadline);
    }
  }

  /** The same function for every call to a server: that is how its connection tells callers apart. */
  #relayFor(server: string, onElicit: ElicitHandler): ElicitHandler {
    const relay: ElicitHandler =
      this.#relays.get(server) ??
      (async (request, context) => {
        const resumes = [...this.#clocks].map((clock) => clock.pauseClock());
        try {
          // The host shows our name, and a server's question must not pass for one of ours.
          return await onElicit(
            { ...request, message: `${server} asks: ${request.message}` },
            context,
          );
        } finally {
          for (const resume of resumes) resume();
        }
      });
    this.#relays.set(server, relay);
    return relay;
  }
}

function notRepeated({ state }: Entry): ToolRefusal {
  const why =
    state === "finished"
      ? "it finished in the resumed run, but its result was too large to keep. Take the call out of the script"
      : "it was sent in the resumed run and never answered, so it may have taken effect. Find out whether it did: if so take the call out of the script, and if not make it in a run without resume";
  return new ToolRefusal("OUTCOME_UNKNOWN", why);
}
