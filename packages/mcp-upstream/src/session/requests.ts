import { QuestionRouter } from "./elicitation.js";
import { cancelled, Fault, notJson } from "./errors.js";
import { isObject, type JsonObject } from "./json.js";
import type { CallOptions } from "./types.js";
import { onAbort } from "./waiting.js";
import type { Wire } from "./wire.js";

/** The SDK numbers its handshake from 0. */
const FIRST_ID = 100;

interface Pending {
  resolve(result: JsonObject): void;
  reject(fault: Fault): void;
  onProgress: CallOptions["onProgress"];
  stopWatching?: () => void;
}

export interface RequestOptions extends CallOptions {
  headers?: Record<string, string>;
}

export function serverError(error: unknown): Fault {
  const { code, message } = isObject(error) ? error : { code: undefined, message: error };
  const rpcCode = typeof code === "number" ? code : undefined;
  return new Fault("SERVER_ERROR", `answered with error ${rpcCode ?? "(no code)"}`, {
    detail: typeof message === "string" ? message : undefined,
    rpcCode,
  });
}

/**
 * Our requests on a connection that the SDK has set up. They do not go through the SDK's client,
 * which puts a timer on each and, on revision 2026-07-28, discards a whole result or tool list
 * over one part that it does not know.
 */
export class Requests {
  readonly #wire: Wire;
  /** What each message carries on revision 2026-07-28. */
  readonly #envelope: JsonObject | undefined;
  readonly #pending = new Map<number, Pending>();
  readonly #questions = new QuestionRouter();
  #nextId = FIRST_ID;
  #failure: Fault | undefined;
  #onIdle: (() => void) | undefined;

  constructor(wire: Wire, envelope: JsonObject | undefined) {
    this.#wire = wire;
    this.#envelope = envelope;
  }

  send(method: string, params: JsonObject, options: RequestOptions): Promise<JsonObject> {
    const { signal, onProgress, onElicit, headers } = options;
    if (signal?.aborted) return Promise.reject(cancelled(signal, true));
    if (this.#failure) return Promise.reject(this.#failure.with({ unsent: true, fatal: true }));
    const id = this.#nextId++;
    const _meta = onProgress ? { ...this.#envelope, progressToken: id } : this.#envelope;
    const message = { jsonrpc: "2.0", id, method, params: _meta ? { ...params, _meta } : params };

    return new Promise((resolve, reject) => {
      let closeStream: (() => void) | undefined;
      try {
        const fail = (fault: Fault) => this.#take(id)?.reject(fault);
        closeStream = this.#wire.request({ message, headers, fail });
      } catch (error) {
        throw notJson(error);
      }
      const stopWatching = signal && onAbort(signal, () => this.#cancel(id, signal, closeStream));
      this.#pending.set(id, { resolve, reject, onProgress, stopWatching });
      if (method === "tools/call") this.#questions.callStarted(id, onElicit);
    });
  }

  /** Returns false for a message that is the SDK's business. */
  receive(message: JsonObject, cause: number | undefined): boolean {
    const params = isObject(message.params) ? message.params : undefined;
    switch (message.method) {
      case undefined:
        return this.#settle(message);
      case "notifications/progress":
        if (params) this.#relayProgress(params);
        return true;
      case "elicitation/create":
        void this.#questions
          .ask(message.id, params, cause)
          .then((result) => this.#post({ id: message.id, result }));
        return true;
      case "notifications/cancelled":
        this.#questions.withdraw(params?.requestId);
        return false;
      default:
        return false;
    }
  }

  failAll(fault: Fault): void {
    this.#failure ??= fault;
    for (const id of this.#pending.keys()) this.#take(id)?.reject(fault);
  }

  /** Runs `action` once nothing is waiting for an answer. */
  whenIdle(action: () => void): void {
    if (this.#pending.size === 0) action();
    else this.#onIdle = action;
  }

  #settle({ id: rawId, result, error }: JsonObject): boolean {
    // Some servers echo a numeric id as a string.
    const id = typeof rawId === "string" ? Number(rawId) : rawId;
    if (typeof id !== "number" || !(id >= FIRST_ID)) return false;
    const pending = this.#take(id);
    if (error !== undefined && error !== null) pending?.reject(serverError(error));
    else if (isObject(result)) pending?.resolve(result);
    else pending?.reject(new Fault("PROTOCOL_ERROR", "sent a result that is not an object"));
    return true;
  }

  #take(id: number): Pending | undefined {
    this.#questions.callEnded(id);
    return this.#remove(id);
  }

  #remove(id: number): Pending | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    pending?.stopWatching?.();
    if (pending && this.#onIdle && this.#pending.size === 0) queueMicrotask(this.#onIdle);
    return pending;
  }

  #cancel(id: number, signal: AbortSignal, closeStream: (() => void) | undefined): void {
    // On revision 2026-07-28, closing a request's own stream is the cancellation.
    if (!(this.#envelope && closeStream)) {
      const params = { requestId: id, _meta: this.#envelope };
      this.#post({ method: "notifications/cancelled", params });
    }
    closeStream?.();
    this.#questions.callCancelled(id);
    this.#remove(id)?.reject(cancelled(signal, false));
  }

  #relayProgress({ progressToken, progress, total, message }: JsonObject): void {
    const id = typeof progressToken === "string" ? Number(progressToken) : progressToken;
    if (typeof id !== "number" || typeof progress !== "number") return;
    try {
      this.#pending.get(id)?.onProgress?.({
        progress,
        ...(typeof total === "number" && { total }),
        ...(typeof message === "string" && { message }),
      });
    } catch {
      // One caller's listener must not break the stream that all callers share.
    }
  }

  /** For messages that nobody waits on. If the connection is broken, the requests report it. */
  #post(message: JsonObject): void {
    this.#wire.send({ jsonrpc: "2.0", ...message }).catch(() => {});
  }
}
