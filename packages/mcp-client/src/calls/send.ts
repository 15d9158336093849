import { setMaxListeners } from "node:events";
import type { CallFailure, ElicitHandler, RawResult } from "@x/mcp-connection";
import { type CallContext, Deadline } from "@x/sandbox";
import { CallError } from "@x/script-runner";
import type { ListedTool } from "../catalog/listing.js";
import type { CallerOptions } from "../types.js";

/** Turns whatever a connection throws into the error that every front end reports. */
export function causeOf(thrown: unknown): CallError {
  const error = CallError.from(thrown);
  if (error === thrown || !(thrown instanceof Error)) return error;
  const { code, data, retryAfterMs } = thrown as CallFailure;
  return new CallError(typeof code === "string" ? code : error.code, error.message, {
    data,
    retryAfterMs,
  });
}

/** Sends one run's calls to their servers, and passes progress and questions back to its caller. */
export class Sender {
  readonly #caller: CallerOptions;
  /** Every clock that a server's question must stop. */
  readonly #clocks = new Set<CallContext>();
  readonly #relays = new Map<string, ElicitHandler>();
  #abort: AbortController | undefined;

  constructor(caller: CallerOptions) {
    this.#caller = caller;
  }

  async send(tool: ListedTool, args: unknown, context: CallContext): Promise<RawResult> {
    const { server, entry, definition } = tool;
    const { onProgress, onElicit } = this.#caller;
    if (!this.#abort) {
      this.#abort = new AbortController();
      setMaxListeners(0, this.#abort.signal);
    }
    const { signal } = this.#abort;
    const deadline =
      entry.toolTimeoutMs === undefined ? undefined : new Deadline(entry.toolTimeoutMs, { signal });
    this.#clocks.add(context).add(deadline ?? context);
    const reply = entry.connection.callTool(definition.name, args, {
      signal: deadline?.signal ?? signal,
      onProgress: onProgress && ((step) => onProgress({ ...step, server, tool: definition.name })),
      onElicit: onElicit && this.#relayFor(server, onElicit),
    });
    try {
      return await reply;
    } catch (error) {
      throw deadline?.hasExpired ? new CallError("TIMEOUT", causeOf(error).message) : error;
    } finally {
      deadline?.dispose();
      if (deadline) this.#clocks.delete(deadline);
    }
  }

  /** Cancels the calls in flight. */
  cancel(): void {
    this.#abort?.abort(new Error("The run has ended"));
  }

  /** The same function for every call to a server: that is how its connection tells callers apart. */
  #relayFor(server: string, onElicit: ElicitHandler): ElicitHandler {
    const relay: ElicitHandler =
      this.#relays.get(server) ??
      (async (request, context) => {
        const resumes = [...this.#clocks].map((clock) => clock.pauseClock());
        try {
          // The host shows our name, and a server's question must not pass for one of ours.
          const message = `${server} asks: ${request.message}`;
          return await onElicit({ ...request, message }, context);
        } finally {
          for (const resume of resumes) resume();
        }
      });
    this.#relays.set(server, relay);
    return relay;
  }
}

/** Rejects with the signal's reason as soon as it aborts. */
export function untilAborted<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
  });
}
