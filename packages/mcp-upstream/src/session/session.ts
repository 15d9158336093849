import { asFault, type Fault } from "./errors.js";
import type { Handshake, Session } from "./handshake.js";
import type { JsonObject } from "./json.js";
import { Requests } from "./requests.js";
import type { ServerSpec } from "./types.js";
import { untilAborted } from "./waiting.js";
import type { Context, Wire, WireEvents } from "./wire.js";

export interface ConnectionEvents {
  onToolsChanged(): void;
  /** Called once, when an open connection ends other than by `close`. */
  onLost(fault: Fault): void;
}

export interface OpenConnection {
  wire: Wire;
  session: Session;
  requests: Requests;
}

async function openWire(spec: ServerSpec, context: Context, events: WireEvents): Promise<Wire> {
  if (spec.transport === "stdio") {
    return (await import("./stdio-wire.js")).openStdioWire(spec, context, events);
  }
  if (spec.transport === "sse") {
    return (await import("./sse-wire.js")).openSseWire(spec, context, events);
  }
  return (await import("./http-wire.js")).openHttpWire(spec, context, events);
}

/** How a server that speaks only legacy SSE, or nothing at this URL, answers a POST. */
const mayBeSse = ({ facts }: Fault) => [400, 404, 405, 406, 415].includes(facts.httpStatus ?? 0);

/** One life of a server process or session, from its start to its end. */
export class Connection {
  readonly #context: Context;
  readonly #events: ConnectionEvents;
  readonly #life = new AbortController();
  #opening: Promise<Wire> | undefined;
  #handshake: Handshake | undefined;
  #requests: Requests | undefined;
  #closing: Promise<void> | undefined;

  constructor(context: Context, events: ConnectionEvents) {
    this.#context = context;
    this.#events = events;
  }

  /** Aborts, with a `Fault`, when the connection ends. */
  get signal(): AbortSignal {
    return this.#life.signal;
  }

  /** Rejects with a `Fault`, after which the connection still has to be closed. */
  async open(spec: ServerSpec): Promise<OpenConnection> {
    try {
      return await this.#openOver(spec);
    } catch (error) {
      if (spec.transport !== "auto" || !mayBeSse(asFault(error))) throw error;
      await (await this.#opening)?.close();
      this.signal.throwIfAborted();
      return this.#openOver({ ...spec, transport: "sse" }).catch((second: unknown) => {
        throw ["HTTP_ERROR", "PROTOCOL_ERROR"].includes(asFault(second).code) ? error : second;
      });
    }
  }

  async #openOver(spec: ServerSpec): Promise<OpenConnection> {
    const { signal } = this;
    const whileAlive = <T>(work: Promise<T>) => untilAborted(signal, work, () => signal.reason);
    let wire: Wire | undefined;
    try {
      this.#opening = openWire(spec, this.#context, {
        onMessage: (message, cause) => this.#receive(message, cause),
        onLost: (fault) => this.#lose(fault),
      });
      wire = await whileAlive(this.#opening);
      // Only now, so that the server starts while the SDK loads.
      const { Handshake } = await whileAlive(import("./handshake.js"));
      signal.throwIfAborted();
      this.#handshake = new Handshake(wire, this.#context);
      const session = await whileAlive(this.#handshake.run(spec.protocol));
      signal.throwIfAborted();
      this.#requests = new Requests(wire, session.envelope);
      return { wire, session, requests: this.#requests };
    } catch (error) {
      const cause: unknown = signal.aborted ? signal.reason : error;
      throw wire?.explain(cause) ?? asFault(cause);
    }
  }

  /** Fails whatever is waiting with `fault`. Resolves when the process or session is gone. */
  close(fault: Fault): Promise<void> {
    if (this.#closing) return this.#closing;
    this.#closing = Promise.resolve(this.#opening).then(
      (wire) => wire?.close(),
      () => {},
    );
    this.#life.abort(fault);
    this.#requests?.failAll(fault);
    this.#handshake?.end();
    return this.#closing;
  }

  #lose(fault: Fault): void {
    if (this.signal.aborted) return;
    void this.close(fault);
    if (this.#requests) this.#events.onLost(fault);
  }

  #receive(message: JsonObject, cause: number | undefined): void {
    if (message.method === "notifications/tools/list_changed") this.#events.onToolsChanged();
    else if (!this.#requests?.receive(message, cause)) this.#handshake?.receive(message);
  }
}
