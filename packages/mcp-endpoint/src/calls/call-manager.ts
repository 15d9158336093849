import { setImmediate } from "node:timers/promises";
import type { InputRequiredResult } from "@modelcontextprotocol/server";
import { internalError, toError } from "../errors.js";
import type { ServedTools } from "../served-tools.js";
import type { Caller, EndpointOptions, EndpointTool, ToolResult } from "../types.js";
import { invocationOf, type ParkedCall, ParkedCalls } from "./parked-calls.js";
import { QuestionRounds } from "./question-rounds.js";
import type { Ask } from "./questions.js";
import { failure } from "./result.js";
import { type HostRequest, RunningCall } from "./running-call.js";

export interface Invocation {
  name: string;
  args: Record<string, unknown>;
}

const QUESTION_MS = 15 * 60_000;
const MAX_PARKED_CALLS = 256;
const ABANDONED = "The host did not answer a question in time.";

/**
 * Admits, runs and ends every call of one endpoint. Before revision 2026-07-28, a call is one request
 * (`run`). Since then a question ends the request, so the call is parked until the host comes back
 * with the answer (`start`, then `resume`).
 */
export class CallManager {
  readonly #tools: ServedTools;
  readonly #options: EndpointOptions;
  readonly #questionMs: number;
  readonly #parked: ParkedCalls;
  readonly #unanswered = new Set<RunningCall>();
  readonly #drainers: (() => void)[] = [];
  #isAccepting = true;

  constructor(tools: ServedTools, options: EndpointOptions) {
    this.#tools = tools;
    this.#options = options;
    this.#questionMs = options.limits?.questionMs ?? QUESTION_MS;
    const capacity = options.limits?.maxParkedCalls ?? MAX_PARKED_CALLS;
    this.#parked = new ParkedCalls(capacity, this.#questionMs, (call) => {
      call.abort(ABANDONED);
      this.#forget(call);
    });
  }

  /** Runs a call within one request, which stays open while `send` asks the host. */
  async run({ name, args }: Invocation, request: HostRequest, send: Ask): Promise<ToolResult> {
    const { call, tool } = await this.#admit(name);
    const ask: Ask = (question, signal) => {
      const timer = setTimeout(() => call.abort(ABANDONED), this.#questionMs);
      return send(question, signal).finally(() => clearTimeout(timer));
    };
    try {
      return await call.during(request, () =>
        this.#execute(call, tool, args, call.caller(request, ask)),
      );
    } finally {
      this.#forget(call);
    }
  }

  /** Starts a call whose questions each end a request, as on 2026-07-28. */
  async start(
    { name, args }: Invocation,
    request: HostRequest,
  ): Promise<ToolResult | InputRequiredResult> {
    const invocation = invocationOf(name, args);
    const { call, tool } = await this.#admit(name);
    const rounds = new QuestionRounds();
    return this.#round({ call, rounds, invocation }, request, () => {
      const caller = call.caller(request, rounds.ask);
      void this.#execute(call, tool, args, caller).then((result) => rounds.finish(result));
    });
  }

  /** Gives answers to the parked call. It never starts one. */
  resume(
    { name, args }: Invocation,
    request: HostRequest,
    state: string,
    answers: Record<string, unknown>,
  ): Promise<ToolResult | InputRequiredResult> {
    const parked = this.#parked.take(state, invocationOf(name, args));
    return this.#round(parked, request, () => parked.rounds.answer(answers));
  }

  async drain(): Promise<void> {
    this.#isAccepting = false;
    if (this.#unanswered.size > 0) await new Promise<void>((idle) => this.#drainers.push(idle));
    // The last result is still on its way to the transport.
    await setImmediate();
  }

  close(): void {
    this.#isAccepting = false;
    this.#parked.clear();
    for (const call of this.#unanswered) {
      call.abort("The connection to the host was closed.");
      this.#forget(call);
    }
  }

  async #admit(name: string): Promise<{ call: RunningCall; tool: EndpointTool }> {
    if (!this.#isAccepting)
      throw internalError("The server is shutting down. The call was not started.");
    const call = new RunningCall();
    this.#unanswered.add(call);
    try {
      return { call, tool: await this.#tools.find(name) };
    } catch (error) {
      this.#forget(call);
      throw error;
    }
  }

  async #round(parked: ParkedCall, request: HostRequest, begin: () => void) {
    const outcome = await parked.call.during(request, () => {
      begin();
      return parked.rounds.next(() => this.#parked.park(parked));
    });
    if (!("requestState" in outcome)) this.#forget(parked.call);
    return outcome;
  }

  /** Never rejects. */
  async #execute(
    call: RunningCall,
    tool: EndpointTool,
    args: Invocation["args"],
    caller: Caller,
  ): Promise<ToolResult> {
    try {
      caller.signal.throwIfAborted();
      const result = await tool.execute(args, caller);
      if (!Array.isArray(result?.content)) throw new Error("It returned no content array.");
      const { content, isError, structuredContent } = result;
      return { content, isError, structuredContent };
    } catch (thrown) {
      const error = toError(thrown);
      if (!caller.signal.aborted) this.#options.onError?.(error);
      return failure(`${tool.name} failed: ${error.message}`);
    } finally {
      call.end();
    }
  }

  #forget(call: RunningCall): void {
    this.#unanswered.delete(call);
    if (this.#unanswered.size === 0) for (const idle of this.#drainers.splice(0)) idle();
  }
}
