// `call_tool` and `call_tools`, as mcpproxy defines them: they block, and report failure by value.
import type { CallContext, CallReply } from "@x/sandbox";
import { ToolRefusal } from "./call-error.js";
import { type CallOutcome, type CallRequest, type Dispatcher, isRecord } from "./dispatcher.js";

const MAX_BATCH = 100;
const MAX_PARALLEL = 32;

function envelope(outcome: CallOutcome): string {
  if (typeof outcome === "string") return `{"ok":true,"result":${outcome}}`;
  const { category: code, message, cause, details } = outcome;
  const error = { code, message, cause, retryAfterMs: details.retryAfterMs };
  return JSON.stringify({ ok: false, error });
}

function invalid(message: string): CallReply {
  return { json: envelope(new ToolRefusal("INVALID_ARGS", message)) };
}

const isToolData = (outcome: CallOutcome) => typeof outcome === "string" || !outcome.refusal;

export async function callTool(
  params: unknown[],
  dispatcher: Dispatcher,
  context: CallContext,
): Promise<CallReply> {
  const [server, tool, args] = params;
  if (params.length < 3)
    return invalid("call_tool requires 3 arguments: serverName, toolName, args");
  if (typeof server !== "string" || typeof tool !== "string")
    return invalid("serverName and toolName must be strings");
  const outcome = await dispatcher.dispatch({ server, tool, args, via: "call_tool" }, context);
  return { json: envelope(outcome), isToolData: isToolData(outcome) };
}

export async function callTools(
  [batch, options]: unknown[],
  dispatcher: Dispatcher,
  context: CallContext,
  defaultParallel: number,
): Promise<CallReply> {
  const requests = readBatch(batch);
  if (typeof requests === "string") return invalid(`call_tools: ${requests}`);
  if (!isRecord(options ?? {})) return invalid("call_tools: options must be an object");
  const parallel = (isRecord(options) ? options.max_parallel : undefined) ?? defaultParallel;
  if (
    typeof parallel !== "number" ||
    !Number.isInteger(parallel) ||
    parallel < 1 ||
    parallel > MAX_PARALLEL
  ) {
    return invalid(`call_tools: max_parallel must be an integer from 1 to ${MAX_PARALLEL}`);
  }

  const outcomes: CallOutcome[] = [];
  const remaining = requests.entries();
  const lane = async () => {
    for (const [index, request] of remaining) {
      if (context.isOver) return;
      outcomes[index] = await dispatcher.dispatch(request, context);
    }
  };
  await Promise.all(Array.from({ length: parallel }, lane));
  return {
    json: `[${outcomes.map(envelope).join()}]`,
    isToolData: outcomes.some(isToolData),
  };
}

/** The requests, or what is wrong with them. */
function readBatch(batch: unknown): CallRequest[] | string {
  if (!Array.isArray(batch)) return "requests must be an array of {server, tool, args}";
  if (batch.length > MAX_BATCH)
    return `at most ${MAX_BATCH} requests are allowed, not ${batch.length}`;
  const requests: CallRequest[] = [];
  for (const [index, element] of batch.entries()) {
    const {
      server,
      tool,
      args = {},
    } = isRecord(element) ? element : ({} as Record<string, unknown>);
    if (typeof server !== "string" || typeof tool !== "string" || !server || !tool) {
      return `element ${index} must be an object with the strings server and tool`;
    }
    if (!isRecord(args)) return `element ${index}: args must be an object`;
    requests.push({ server, tool, args, via: "call_tool", isBatched: true });
  }
  return requests;
}
