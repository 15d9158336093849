import { type ElicitHandler, type ElicitResult, isObject } from "@x/mcp-connection";

const MAX_QUESTION_CHARS = 2 ** 20;
const MAX_OPEN_QUESTIONS = 1000;

/** Puts a server's question to `handler`. Never rejects: the server is always given an answer. */
export async function elicit(
  handler: ElicitHandler | undefined,
  params: unknown,
  signal: AbortSignal,
): Promise<ElicitResult> {
  if (!handler || !isObject(params) || typeof params.message !== "string") {
    return { action: "decline" };
  }
  try {
    if (JSON.stringify(params).length > MAX_QUESTION_CHARS) return { action: "decline" };
    const { action, content } = await handler({ ...params, message: params.message }, { signal });
    return action === "accept" && content ? { action, content } : { action };
  } catch {
    return { action: "cancel" };
  }
}

/** A server may ignore a cancellation and ask on; for this long the call still counts as open. */
const CANCELLED_GRACE_MS = 5000;

interface Question {
  /** The open calls of which one has caused it. */
  suspects: Set<number>;
  withdrawal: AbortController;
}

/**
 * Before revision 2026-07-28 a question is a request of its own that does not say which call
 * caused it. It goes to a caller only if no other caller's call can have.
 */
export class QuestionRouter {
  readonly #calls = new Map<number, ElicitHandler | undefined>();
  readonly #cancelled = new Map<number, { handler: ElicitHandler | undefined; until: number }>();
  readonly #questions = new Map<unknown, Question>();

  callStarted(id: number, handler: ElicitHandler | undefined): void {
    this.#calls.set(id, handler);
  }

  callCancelled(id: number): void {
    if (!this.#calls.has(id)) return;
    const handler = this.#calls.get(id);
    this.callEnded(id);
    this.#forgetOldCancellations();
    this.#cancelled.set(id, { handler, until: performance.now() + CANCELLED_GRACE_MS });
  }

  callEnded(id: number): void {
    this.#calls.delete(id);
    this.#cancelled.delete(id);
    for (const { suspects, withdrawal } of this.#questions.values()) {
      if (suspects.delete(id) && suspects.size === 0) withdrawal.abort();
    }
  }

  isOpen(questionId: unknown): boolean {
    return this.#questions.has(questionId);
  }

  withdraw(questionId: unknown): void {
    this.#questions.get(questionId)?.withdrawal.abort();
  }

  /** `cause` is the call that asked, where the transport knows it. */
  async ask(questionId: unknown, params: unknown, cause?: number): Promise<ElicitResult> {
    if (this.#questions.size >= MAX_OPEN_QUESTIONS) return { action: "decline" };
    this.#forgetOldCancellations();
    const suspects = new Set(cause === undefined ? this.#calls.keys() : [cause]);
    const handlers = new Set([...suspects].map((id) => this.#calls.get(id)));
    if (cause === undefined && suspects.size > 0) {
      for (const { handler } of this.#cancelled.values()) handlers.add(handler);
    }
    const [handler] = handlers.size === 1 ? handlers : [];
    const withdrawal = new AbortController();
    const withdrawn = new Promise<ElicitResult>((resolve) => {
      withdrawal.signal.onabort = () => resolve({ action: "cancel" });
    });
    this.#questions.set(questionId, { suspects, withdrawal });
    const answer = await Promise.race([elicit(handler, params, withdrawal.signal), withdrawn]);
    this.#questions.delete(questionId);
    return answer;
  }

  #forgetOldCancellations(): void {
    for (const [id, { until }] of this.#cancelled) {
      if (until > performance.now()) break;
      this.#cancelled.delete(id);
    }
  }
}
