import type { CallContext } from "@x/sandbox";
import { CallError, ToolRefusal } from "./call-error.js";
import type { Invoker, ToolCall } from "./invoker.js";
import { toJsonText } from "./json-text.js";

/** Names as the script wrote them, and arguments not yet checked. */
export type CallRequest = Omit<ToolCall, "args"> & { args: unknown };

/** The result as JSON text, or the failure. */
export type CallOutcome = string | CallError;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Counts one run's calls, however the script made them, and hands them to the invoker. */
export class Dispatcher {
  readonly #invoker: Invoker;
  readonly #maxCalls: number;
  readonly #inFlight = new Set<CallRequest>();
  #calls = 0;

  constructor(invoker: Invoker, maxCalls: number) {
    this.#invoker = invoker;
    this.#maxCalls = maxCalls;
  }

  async dispatch(request: CallRequest, context: CallContext): Promise<CallOutcome> {
    const { args } = request;
    this.#calls++;
    this.#inFlight.add(request);
    try {
      if (!isRecord(args)) throw new ToolRefusal("INVALID_ARGS", "args must be an object");
      if (this.#calls > this.#maxCalls) {
        const message = `exceeded max tool calls limit: ${this.#maxCalls}`;
        throw new ToolRefusal("MAX_TOOL_CALLS_EXCEEDED", message);
      }
      return toJsonText(await this.#invoker.invoke({ ...request, args }, context), "result");
    } catch (thrown) {
      const error = CallError.from(thrown);
      if (error.refusal) this.#calls--;
      return error.about(this.#originalsOf(request));
    } finally {
      // A call that the end of the run cut off stays on record.
      if (!context.isOver) this.#inFlight.delete(request);
    }
  }

  unfinished(): string[] {
    return [...this.#inFlight].map(({ server, tool }) => `${server}.${tool}`);
  }

  #originalsOf(request: CallRequest): { server: string; tool: string } {
    const server = this.#invoker.serverNames().originalOf(request.server) ?? request.server;
    const tool = this.#invoker.toolNames(server)?.originalOf(request.tool) ?? request.tool;
    return { server, tool };
  }
}
