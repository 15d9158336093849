import { setTimeout as sleep } from "node:timers/promises";
import type { JsonObject } from "@x/mcp-connection";
import type { Context } from "../context.js";
import { asFault, type Fault } from "../errors.js";
import type { ServerSpec } from "../types.js";
import { untilAborted } from "../waiting.js";
import type { Wire, WireEvents } from "../wire/wire.js";
import { type ServerInfo, shakeHands } from "./handshake.js";
import { completeRounds } from "./input-rounds.js";
import { type RequestOptions, Requests } from "./requests.js";

const RELISTEN_MS = { first: 500, most: 30_000 };

export interface SessionEvents {
  onToolsChanged(): void;
  onSuccess(method: string): void;
  /** Hears of each failed request. A `fatal` fault means that the session is over. */
  onFailure(fault: Fault): void;
}

/** Each transport's code is loaded only when a server needs it. */
async function openWire(spec: ServerSpec, context: Context, events: WireEvents): Promise<Wire> {
  if (spec.transport === "stdio") {
    return (await import("../wire/stdio.js")).openStdioWire(spec, context, events);
  }
  if (spec.transport === "sse") {
    return (await import("../wire/sse.js")).openSseWire(spec, context, events);
  }
  return (await import("../wire/http.js")).openHttpWire(spec, context, events);
}

/** One life of a server process or remote session, from its start to its end. */
export class Session {
  readonly #context: Context;
  readonly #events: SessionEvents;
  readonly #life = new AbortController();
  #opening: Promise<Wire> | undefined;
  #closing: Promise<void> | undefined;
  #onListening: (() => void) | undefined;
  // These three are set by `open`.
  wire!: Wire;
  requests!: Requests;
  info!: ServerInfo;
  /** Whether the stream that we asked for, to hear of `list_changed`, is open. */
  hearsChanges = false;

  constructor(context: Context, events: SessionEvents) {
    this.#context = context;
    this.#events = events;
  }

  /** Rejects with a `Fault`, after which the session still has to be closed. */
  async open(spec: ServerSpec): Promise<void> {
    const { signal } = this.#life;
    const whileAlive = <T>(work: Promise<T>) => untilAborted(signal, work, () => signal.reason);
    try {
      this.#opening = openWire(spec, this.#context, {
        onMessage: (message, cause) => this.#receive(message, cause),
        onUnreadable: (text) => this.requests?.strays.unreadable(text),
        onLost: (fault) => this.#lose(fault),
      });
      const wire = await whileAlive(this.#opening);
      signal.throwIfAborted();
      this.wire = wire;
      this.requests = new Requests(wire, (fault) => {
        wire.kill?.();
        this.#lose(this.explain(fault));
      });
      this.info = await whileAlive(shakeHands(wire, this.requests, this.#context, spec.protocol));
      signal.throwIfAborted();
    } catch (error) {
      throw this.explain(asFault(signal.aborted ? signal.reason : error));
    }
    void this.#keepListening();
  }

  /** Any request, on any revision. Rejects with a `Fault`. */
  async request(method: string, params: JsonObject, options: RequestOptions): Promise<JsonObject> {
    const send = (more?: JsonObject) => this.requests.send(method, { ...params, ...more }, options);
    try {
      const reply = await send();
      const { signal } = this.#life;
      const result = this.info.isModern
        ? await completeRounds(reply, send, options, signal)
        : reply;
      this.#events.onSuccess(method);
      return result;
    } catch (error) {
      this.#events.onFailure(asFault(error));
      throw error;
    }
  }

  /** Adds the end of the server's stderr. */
  explain(fault: Fault): Fault {
    return fault.with({ stderr: this.wire?.stderr?.() });
  }

  /** Fails whatever is waiting with `fault`. Resolves when the process or session is gone. */
  close(fault: Fault): Promise<void> {
    this.#closing ??= Promise.resolve(this.#opening).then(
      (wire) => wire?.close(),
      () => {},
    );
    this.#life.abort(fault);
    this.requests?.failAll(fault);
    return this.#closing;
  }

  #lose(fault: Fault): void {
    if (this.#life.signal.aborted) return;
    void this.close(fault);
    this.#events.onFailure(fault.with({ fatal: true }));
  }

  #receive(message: JsonObject, cause: number | undefined): void {
    if (message.method === "notifications/tools/list_changed") this.#events.onToolsChanged();
    else if (message.method === "notifications/subscriptions/acknowledged") this.#onListening?.();
    else this.requests?.receive(message, cause);
  }

  /** Over HTTP, and on revision 2026-07-28, `list_changed` comes only on a stream that we ask for. */
  async #keepListening(): Promise<void> {
    const { wire, requests, info } = this;
    if (!(info.isModern ? info.announcesChanges : wire.listen)) return;
    const { signal } = this.#life;
    const subscription = { notifications: { toolsListChanged: true } };
    for (let tries = 0, delayMs = RELISTEN_MS.first; !signal.aborted; tries++) {
      const since = performance.now();
      this.#onListening = () => {
        this.hearsChanges = info.announcesChanges;
        // Changes made while nobody listened were not announced.
        if (tries > 0) this.#events.onToolsChanged();
      };
      try {
        if (info.isModern) await requests.send("subscriptions/listen", subscription);
        else await wire.listen?.(this.#onListening);
      } catch (error) {
        const fault = asFault(error);
        const { httpStatus = 500, retryAfterMs = 0 } = fault.facts;
        const isRefusal = fault.code === "HTTP_ERROR" && httpStatus < 500 && httpStatus !== 409;
        // This is how an idle session learns that its server has stopped, or is back.
        if (fault.code === "UNREACHABLE" || isRefusal) this.#events.onFailure(fault);
        if (!info.isModern && (isRefusal || fault.code === "PROTOCOL_ERROR")) return;
        delayMs = Math.max(delayMs, Math.min(retryAfterMs, RELISTEN_MS.most));
      } finally {
        this.hearsChanges = false;
      }
      if (performance.now() - since > RELISTEN_MS.most) delayMs = RELISTEN_MS.first;
      await sleep(delayMs, undefined, { ref: false });
      delayMs = Math.min(delayMs * 2, RELISTEN_MS.most);
    }
  }
}
