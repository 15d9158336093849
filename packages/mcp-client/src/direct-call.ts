import { trim } from "@x/compact";
import type { RawResult } from "@x/mcp-connection";
import { DEFAULT_LIMITS } from "@x/sandbox";
import { ToolRefusal } from "@x/script-runner";
import { nameTable } from "@x/sdk-names";
import type { Catalog } from "./catalog.js";
import { Deadline } from "./deadline.js";
import { Journal } from "./journal.js";
import { Run, type Services } from "./run.js";
import type { Answer, CallRequest, ExecutionError } from "./types.js";
import { errorText, type Payload } from "./unwrap.js";

class NotFound extends Error {}

type Reply = { result: RawResult; payload?: Payload } | { error: ExecutionError };

/** One call with no script. Its value is trimmed, and then fitted to the budget. */
export async function callTool(services: Services, request: CallRequest): Promise<Answer> {
  const run = new Run(services, request, Journal.empty());
  const reply = await send(services, run, request, "direct");
  let answer: Answer;
  try {
    answer = present(services, request, reply, run.hints());
    run.report(answer);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const message = `${request.server}.${request.tool} ran, but its result is nested too deeply to pass on`;
    answer = { ok: false, error: { code: "SERIALIZATION_ERROR", message } };
    run.report(answer);
  }
  return answer;
}

function present(
  { budget }: Services,
  request: CallRequest,
  reply: Reply,
  hints: string[],
): Answer {
  let answer = answerOf(reply, request);
  const whole = answer.ok ? answer.value : undefined;
  if (answer.ok && request.trim !== false) {
    const { value, dropped } = trim(whole, request.trim);
    const note = `${dropped} A script gets the whole result.`;
    // Keys that the operator wants dropped go even when that saves nothing.
    if (dropped && (request.trim?.drop || lengthOf(whole) - lengthOf(value) > note.length)) {
      answer = { ok: true, value };
      hints.unshift(note);
    }
  }
  if (hints.length > 0) answer.hints = hints;
  return request.maxTokens === undefined ? answer : budget.apply(answer, request.maxTokens, whole);
}

/** One call for a host that lists the tool itself. The server's result is left as it is. */
export async function passThrough(services: Services, request: CallRequest): Promise<RawResult> {
  const run = new Run(services, request, Journal.empty());
  const reply = await send(services, run, request, "pass-through");
  run.report(answerOf(reply, request));
  if ("result" in reply) return reply.result;
  return {
    isError: true,
    content: [{ type: "text", text: `${reply.error.code}: ${reply.error.message}` }],
  };
}

function lengthOf(value: unknown): number {
  return JSON.stringify(value).length;
}

function answerOf(reply: Reply, { server, tool }: CallRequest): Answer {
  if ("error" in reply) return { ok: false, error: reply.error };
  if (reply.payload) return { ok: true, value: reply.payload.value };
  return {
    ok: false,
    error: { code: "TOOL_ERROR", message: `${server}.${tool} failed: ${errorText(reply.result)}` },
  };
}

async function send(
  { options, catalog }: Services,
  run: Run,
  request: CallRequest,
  via: "direct" | "pass-through",
): Promise<Reply> {
  const given = [options.limits?.timeoutMs, request.limits?.timeoutMs].filter(
    (ms) => ms !== undefined,
  );
  const timeoutMs = given.length > 0 ? Math.min(...given) : DEFAULT_LIMITS.timeoutMs;
  const deadline = new Deadline(timeoutMs, request.signal);
  const { signal } = deadline;
  const ended = new Promise<never>((_, reject) =>
    signal.addEventListener("abort", () => reject(signal.reason)),
  );
  const call = async () => {
    const args = request.args ?? {};
    if (typeof args !== "object" || Array.isArray(args))
      throw new ToolRefusal("INVALID_ARGS", "args must be an object");
    const names = await resolveNames(catalog, request, signal);
    return run.gate.call({ ...names, args: args as Record<string, unknown>, via }, deadline);
  };
  try {
    return await Promise.race([call(), ended]);
  } catch (error) {
    const { message } = error as Error;
    const name = `${request.server}.${request.tool}`;
    if (error instanceof NotFound) return { error: { code: "TOOL_NOT_FOUND", message } };
    if (error instanceof ToolRefusal)
      return { error: { code: error.code, message: `${name} was not called: ${message}` } };
    const code = deadline.hasExpired ? "TIMEOUT" : signal.aborted ? "CANCELLED" : "UPSTREAM_ERROR";
    const doubt = run.gate.records.some(
      ({ outcome, isReadOnly }) => outcome === "unknown" && !isReadOnly,
    );
    return {
      error: {
        code,
        message: `${name} failed: ${message}${doubt ? ". It may have taken effect" : ""}`,
      },
    };
  } finally {
    deadline.dispose();
    await run.gate.close(0);
  }
}

async function resolveNames(
  catalog: Catalog,
  request: CallRequest,
  signal: AbortSignal,
): Promise<{ server: string; tool: string }> {
  const servers = nameTable(catalog.serverNames);
  const server = servers.originalOf(request.server);
  if (server === undefined)
    throw new NotFound(
      `sdk has no server ${JSON.stringify(request.server)}. ${servers.suggest(request.server)}`,
    );
  const known = catalog.known(server);
  const listing =
    known && nameTable(known.names).originalOf(request.tool) !== undefined
      ? known
      : await catalog.live(server, { signal, refresh: true });
  const tools = nameTable(listing.names);
  const tool = listing.denied.has(request.tool) ? request.tool : tools.originalOf(request.tool);
  if (tool === undefined)
    throw new NotFound(
      `${server} has no tool ${JSON.stringify(request.tool)}. ${tools.suggest(request.tool)}`,
    );
  return { server, tool };
}
