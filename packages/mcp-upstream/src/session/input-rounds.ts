import { setTimeout as sleep } from "node:timers/promises";
import { type CallOptions, type ElicitHandler, isObject, type JsonObject } from "@x/mcp-connection";
import { asFault, cancelled, Fault } from "../errors.js";
import { onAbort, untilAborted } from "../waiting.js";
import { elicit } from "./elicitation.js";

const MAX_ROUNDS = 32;
/** A round that asks nothing means "come back later". */
const EMPTY_ROUND_PAUSE_MS = 250;

async function answerAll(
  requests: unknown,
  onElicit: ElicitHandler | undefined,
  signal: AbortSignal,
) {
  const answers: [string, unknown][] = [];
  for (const [key, request] of Object.entries(isObject(requests) ? requests : {})) {
    if (!isObject(request) || request.method !== "elicitation/create") {
      throw new Fault("PROTOCOL_ERROR", "asked for a kind of input that was not offered");
    }
    if (signal.aborted) break;
    const answer = await elicit(onElicit, request.params, signal);
    answers.push([key, answer]);
  }
  if (answers.length === 0) await sleep(EMPTY_ROUND_PAUSE_MS);
  return Object.fromEntries(answers);
}

/** No request is open while a person thinks, so the end of the connection is watched here. */
async function answerWhileWanted(
  requests: unknown,
  { onElicit, signal }: CallOptions,
  life: AbortSignal,
) {
  const wanted = new AbortController();
  const withdraw = () => wanted.abort();
  const watches = [signal, life].map((each) => each && onAbort(each, withdraw));
  if (signal?.aborted || life.aborted) withdraw();
  try {
    return await untilAborted(wanted.signal, answerAll(requests, onElicit, wanted.signal), () =>
      life.aborted ? life.reason : cancelled(signal, true),
    );
  } finally {
    for (const stopWatching of watches) stopWatching?.();
  }
}

/** On revision 2026-07-28 a server asks by returning questions; the call resumes with answers. */
export async function completeRounds(
  first: JsonObject,
  resume: (params: JsonObject) => Promise<JsonObject>,
  options: CallOptions,
  life: AbortSignal,
): Promise<JsonObject> {
  let reply = first;
  for (let round = 0; reply.resultType === "input_required"; round++) {
    if (round === MAX_ROUNDS) {
      throw new Fault("PROTOCOL_ERROR", `still asked for input after ${MAX_ROUNDS} rounds`);
    }
    try {
      const inputResponses = await answerWhileWanted(reply.inputRequests, options, life);
      reply = await resume({ inputResponses, requestState: reply.requestState });
    } catch (error) {
      // Whatever became of this round, the first one ran.
      throw asFault(error).with({ sent: true });
    }
  }
  const { resultType = "complete", ...result } = reply;
  if (resultType === "complete") return result;
  throw new Fault("PROTOCOL_ERROR", "sent an unsupported type of result", {
    detail: JSON.stringify(resultType),
  });
}
