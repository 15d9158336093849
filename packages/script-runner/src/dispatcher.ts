import { type CallContext, type GuestError, SerializationError } from "@x/sandbox";
import type { Catalog } from "./catalog.js";
import { JsonText, toJsonText } from "./json-text.js";
import { type RefusalCode, ToolError, ToolRefusal } from "./tool-error.js";
import type { ToolCall, ToolSource } from "./tool-source.js";

/** Names as the script wrote them, and arguments not yet checked. */
export interface CallRequest {
  server: string;
  tool: string;
  args: unknown;
  via: ToolCall["via"];
}

export type CallOutcome =
  | { json: string; isToolData: true; orElse: JsonText["orElse"] }
  | { error: GuestError & { code: string }; wasSent: boolean };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Sends one run's calls to its tools, however the script made them. */
export class Dispatcher {
  readonly #source: ToolSource;
  readonly #catalog: Catalog;
  readonly #maxCalls: number;
  readonly #allowedServers: readonly string[];
  readonly #inFlight = new Set<CallRequest>();
  readonly #refusals = new WeakMap<GuestError, RefusalCode>();
  #calls = 0;

  constructor(
    source: ToolSource,
    catalog: Catalog,
    maxCalls: number,
    allowedServers: readonly string[],
  ) {
    this.#source = source;
    this.#catalog = catalog;
    this.#maxCalls = maxCalls;
    this.#allowedServers = allowedServers;
  }

  async dispatch(request: CallRequest, context: CallContext): Promise<CallOutcome> {
    const { args, via } = request;
    const server = this.#catalog.server(request.server);
    this.#calls++;
    this.#inFlight.add(request);
    try {
      if (!isRecord(args)) throw new ToolRefusal("INVALID_ARGS", "args must be an object");
      this.#admit(server ?? request.server);
      if (server === undefined) throw new Error(`server not found: ${request.server}`);
      const found = this.#catalog.tool(server, request.tool, context);
      const tool = typeof found === "string" ? found : await found;
      const value = await this.#source.call({ server, tool, args, via }, context);
      const orElse = value instanceof JsonText ? value.orElse : undefined;
      return { json: toJsonText(value, "result"), isToolData: true, orElse };
    } catch (thrown) {
      const error = {
        name: "ToolError",
        ...describe(thrown),
        server: server ?? request.server,
        tool: request.tool,
      };
      if (thrown instanceof ToolRefusal) {
        this.#calls--;
        this.#refusals.set(error, thrown.code);
      }
      return { error, wasSent: !(thrown instanceof ToolRefusal) };
    } finally {
      // A call that the end of the run cut off stays on record.
      if (!context.isOver) this.#inFlight.delete(request);
    }
  }

  /** If `error` is a refusal that this dispatcher made, its code. */
  refusalCode(error: GuestError | undefined): RefusalCode | undefined {
    return error && this.#refusals.get(error);
  }

  unfinished(): string[] {
    return [...this.#inFlight].map(({ server, tool }) => `${server}.${tool}`);
  }

  #admit(server: string): void {
    if (this.#calls > this.#maxCalls) {
      throw new ToolRefusal(
        "MAX_TOOL_CALLS_EXCEEDED",
        `exceeded max tool calls limit: ${this.#maxCalls}`,
      );
    }
    if (this.#allowedServers.length > 0 && !this.#allowedServers.includes(server)) {
      throw new ToolRefusal("SERVER_NOT_ALLOWED", `server not allowed: ${server}`);
    }
  }
}

/** Only the message crosses: a stack would show the host's paths. */
function describe(thrown: unknown): { code: string; message: string } {
  const message =
    thrown instanceof Error
      ? thrown.message
      : typeof thrown === "string"
        ? thrown
        : "no reason given";
  if (thrown instanceof ToolRefusal) return { code: thrown.code, message };
  if (thrown instanceof SerializationError) return { code: "SERIALIZATION_ERROR", message };
  return { code: thrown instanceof ToolError ? "TOOL_ERROR" : "UPSTREAM_ERROR", message };
}
