// The path of every tool call: resolve → admit → policy → check → journal → approve → send → decode.
import type { RawResult } from "@x/mcp-connection";
import type { CallContext } from "@x/sandbox";
import { CallError, ToolError, ToolRefusal } from "@x/script-runner";
import type { ListedTool } from "../catalog/listing.js";
import { isReadOnly } from "../catalog/policy.js";
import { callKey, type Entry } from "../runs/journal.js";
import type { CallRecord, Run } from "../runs/run.js";
import type { PendingCall } from "./approvals.js";
import { decode, errorText, heldBytes, type Payload } from "./decode.js";
import { causeOf, provesFailure } from "./send.js";

/** A tool's answer. One with `isError` is still an answer, since some callers want it raw. */
export type Reply = { tool: ListedTool; result: RawResult } & (
  | { payload: Payload; error?: undefined }
  | { payload?: undefined; error: CallError }
);

/** Makes one call and records it. `call` may use aliases. It rejects only with a `CallError`. */
export async function invoke(run: Run, call: PendingCall, context: CallContext): Promise<Reply> {
  const record = run.begin(call);
  try {
    return await callTool(run, record, context);
  } catch (thrown) {
    record.error = causeOf(thrown).about(record);
    if (record.outcome === "refused" && !record.error.refusal) record.outcome = "failed";
    throw record.error;
  } finally {
    run.end(record);
  }
}

async function callTool(run: Run, record: CallRecord, context: CallContext): Promise<Reply> {
  const { journal, services } = run;
  let tool = await judge(run, record, context);
  services.checker.checkCall(tool, record.args);

  const key = callKey(record.server, record.tool, record.args);
  const earlier = run.earlierCall(key);
  if (earlier?.result) {
    const payload = decode(earlier.result);
    run.keep(record, { outcome: "replayed", entry: earlier, bytes: payload.bytes });
    return { tool, result: earlier.result, payload };
  }
  if (earlier && !record.isReadOnly) throw notRepeated(earlier);

  if (tool.verdict !== "allow") {
    await run.approvals.require(record, { key, isByRule: tool.verdict === "ask" }, context);
    // A person can take minutes, in which the policy or the server may have changed.
    tool = await judge(run, record, context);
  }
  context.signal.throwIfAborted();

  if (earlier) journal.forget(key, earlier);
  const entry = journal.begin(
    key,
    record.isReadOnly ? undefined : `${record.server}.${record.tool}`,
  );
  run.keep(record, { outcome: "unknown", entry });
  const fail = () => {
    record.outcome = "failed";
    journal.forget(key, entry);
  };
  const result = await run.sender.send(tool, record.args, context).catch((error: unknown) => {
    if (provesFailure(error)) fail();
    throw error;
  });
  if (result.isError) {
    fail();
    const data = result.structuredContent ?? undefined;
    record.error = new ToolError(errorText(result), { data }).about(record);
    return { tool, result, error: record.error };
  }
  const payload = decode(result);
  Object.assign(record, { outcome: "finished", bytes: payload.bytes });
  journal.finish(entry, result, heldBytes(result, payload.bytes));
  run.observations.learnFrom(tool, payload);
  return { tool, result, payload };
}

/** Resolves the call, and holds it against `allowedServers` and the policy as they are now. */
async function judge(run: Run, record: CallRecord, context: CallContext): Promise<ListedTool> {
  const { catalog } = run.services;
  record.server = catalog.names().originalOf(record.server) ?? record.server;
  record.tool = catalog.names(record.server)?.originalOf(record.tool) ?? record.tool;
  const tool = await catalog.resolve(record, run.allowedServers, context.signal);
  record.tool = tool.definition.name;
  record.isReadOnly = isReadOnly(tool.definition);
  if (tool.verdict === "deny")
    throw new ToolRefusal("PERMISSION_DENIED", "the operator's policy denies this tool");
  // What a script has read from one server must not decide what it writes to another of that name.
  const first = run.servers.get(tool.server) ?? tool.entry.connection;
  run.servers.set(tool.server, first);
  const { fingerprint } = tool.entry.connection;
  if (first !== tool.entry.connection && (!fingerprint || first.fingerprint !== fingerprint))
    throw new CallError("SERVER_CHANGED", "the server's config changed during this run");
  return tool;
}

function notRepeated({ state }: Entry): ToolRefusal {
  const why =
    state === "finished"
      ? "it finished in the resumed run, but its result was too large to keep. Take the call out of the script"
      : "it was sent in the resumed run and never answered, so it may have taken effect. Find out whether it did: if so take the call out of the script, and if not make it in a run without resume";
  return new ToolRefusal("OUTCOME_UNKNOWN", why);
}
