import { type ClientCapabilities, isSpecType } from "@modelcontextprotocol/server";
import type { ElicitRequest, ElicitResult } from "@x/mcp-connection";
import type { Caller } from "../types.js";

/** The parameters of `elicitation/create`, checked. */
export type Question = Record<string, unknown>;

/** Puts a question to the host and gives its unchecked answer. Rejects once `signal` aborts. */
export type Ask = (question: Question, signal: AbortSignal) => Promise<unknown>;

type Elicitation = NonNullable<ClientCapabilities["elicitation"]>;

const NO_FIELDS = { type: "object", properties: {} };

/** What a call can ask of a host that declared this capability. */
export function askersFor(capability: Elicitation, ask: Ask): Pick<Caller, "onElicit" | "approve"> {
  // Hosts from before there were modes declare an empty object.
  const modes = { form: Boolean(capability.form || !capability.url), url: Boolean(capability.url) };

  const onElicit = async (request: ElicitRequest, { signal }: { signal: AbortSignal }) => {
    const mode = request.mode === "url" ? "url" : "form";
    if (!modes[mode]) throw new Error(`The host does not support ${mode} elicitation.`);
    signal.throwIfAborted();
    return readAnswer(
      await ask(mode === "url" ? urlQuestion(request) : formQuestion(request), signal),
    );
  };
  if (!modes.form) return { onElicit };

  return {
    onElicit,
    approve: ({ message }, context) =>
      onElicit({ message }, context).then(
        ({ action }) => action === "accept",
        () => undefined,
      ),
  };
}

// Questions are rebuilt, since an upstream's `_meta` and `task` mean nothing on this connection,
// and checked, since a host on 2026-07-28 drops the whole call over one that it cannot read.

function formQuestion({ message, requestedSchema = NO_FIELDS }: ElicitRequest): Question {
  const question = { mode: "form", message, requestedSchema };
  if (isSpecType.ElicitRequestFormParams(question)) return question;
  throw new Error("The question is not a valid form: it needs a message and a flat object schema.");
}

function urlQuestion({
  message,
  url,
  elicitationId = crypto.randomUUID(),
}: ElicitRequest): Question {
  const question = { mode: "url", message, url, elicitationId };
  if (isSpecType.ElicitRequestURLParams(question)) return question;
  throw new Error("The question is not a valid URL elicitation: it needs a message and a URL.");
}

function readAnswer(answer: unknown): ElicitResult {
  if (!isSpecType.ElicitResult(answer)) throw new Error("The host's answer is malformed.");
  const { action, content } = answer;
  return action === "accept" && content ? { action, content: { ...content } } : { action };
}
