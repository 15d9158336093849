import { Backoff } from "./backoff.js";
import type { Catalog } from "./catalog.js";
import { Connection, type OpenConnection } from "./connection.js";
import { asFault, Fault } from "./errors.js";
import { LiveTools } from "./live-tools.js";
import type { ServerSpec, UpstreamStatus } from "./types.js";
import { MAX_TIMER_MS } from "./waiting.js";
import type { Context } from "./wire.js";

const DEFAULT_STARTUP_TIMEOUT_MS = 30_000;
/** A connection that lasted this long was not part of a crash loop. */
const STABLE_AFTER_MS = 30_000;

export interface Live extends OpenConnection {
  connection: Connection;
  tools: LiveTools;
  since: number;
}

export const closed = () => new Fault("CLOSED", "has been disconnected");

function asStartFailure(fault: Fault): Fault {
  const generic = ["CONNECTION_LOST", "SERVER_ERROR", "PROTOCOL_ERROR"].includes(fault.code);
  const facts = { ...fault.facts, unsent: true, fatal: false };
  return generic
    ? new Fault("START_FAILED", `could not start: it ${fault.message}`, facts)
    : fault.with(facts);
}

/** Keeps at most one connection to a server in use, and makes the next one when it is needed. */
export class Supervisor {
  readonly #spec: ServerSpec;
  readonly #context: Context;
  readonly #catalog: Catalog;
  readonly #backoff = new Backoff();
  /** Includes those still shutting down, which `close` has to wait for. */
  readonly #connections = new Set<Connection>();
  #connecting: Promise<Live> | undefined;
  #starts = 0;
  #closed = false;
  live: Live | undefined;
  /** Why there is no usable connection. */
  fault: Fault | undefined;

  constructor(spec: ServerSpec, context: Context, catalog: Catalog) {
    this.#spec = spec;
    this.#context = context;
    this.#catalog = catalog;
  }

  get restarts(): number {
    return Math.max(0, this.#starts - 1);
  }

  get state(): UpstreamStatus["state"] {
    if (this.#closed) return "idle";
    if (this.#connecting) return "connecting";
    if (this.fault) return this.fault.code === "NEEDS_AUTH" ? "needs-auth" : "failed";
    return this.live ? "ready" : "idle";
  }

  async connect(): Promise<Live> {
    if (this.#closed) throw closed().with({ unsent: true });
    if (this.#connecting) return this.#connecting;
    const waitMs = this.#backoff.remainingMs;
    if (this.fault && waitMs > 0) {
      const { code, message, facts } = this.fault;
      const pause = `is not tried again for ${Math.ceil(waitMs / 1000)} s, as it ${message}`;
      throw new Fault(code, pause, { ...facts, unsent: true, fatal: false });
    }
    this.#connecting = this.#start().finally(() => {
      this.#connecting = undefined;
    });
    return this.#connecting;
  }

  noteSuccess(live: Live): void {
    if (live !== this.live) return;
    this.fault = undefined;
    this.#backoff.succeeded();
  }

  noteFailure(live: Live, fault: Fault): void {
    if (live !== this.live) return;
    if (fault.code === "NEEDS_AUTH" || fault.code === "UNREACHABLE") this.fault = fault;
    if (!fault.facts.fatal) return;
    this.live = undefined;
    this.fault = fault;
    if (performance.now() - live.since > STABLE_AFTER_MS) this.#backoff.succeeded();
    this.#backoff.failed();
    // Calls under way each get their own verdict, which says whether they ran.
    live.requests.whenIdle(() => void this.#dispose(live.connection, fault));
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.live = undefined;
    this.fault = undefined;
    await Promise.all([...this.#connections].map((each) => this.#dispose(each, closed())));
  }

  async #dispose(connection: Connection, fault: Fault): Promise<void> {
    await connection.close(fault);
    this.#connections.delete(connection);
  }

  async #start(): Promise<Live> {
    const { startupTimeoutMs = DEFAULT_STARTUP_TIMEOUT_MS } = this.#spec;
    const timeoutMs = Math.min(Math.ceil(startupTimeoutMs), MAX_TIMER_MS);
    let live: Live | undefined;
    const connection = new Connection(this.#context, {
      onToolsChanged: () => live?.tools.invalidate(),
      onLost: (fault) => live && this.noteFailure(live, fault.with({ fatal: true })),
    });
    this.#connections.add(connection);
    const timer = setTimeout(() => {
      void connection.close(new Fault("START_TIMEOUT", `did not answer in ${timeoutMs} ms`));
    }, timeoutMs);
    try {
      const open = await connection.open(this.#spec);
      const life = connection.signal;
      life.throwIfAborted();
      const { log } = this.#context;
      const tools = new LiveTools(open, { catalog: this.#catalog, timeoutMs, life, log });
      live = { ...open, connection, tools, since: performance.now() };
      this.live = live;
      this.fault = undefined;
      this.#starts++;
      return live;
    } catch (error) {
      const fault = asStartFailure(asFault(error));
      void this.#dispose(connection, fault);
      if (!this.#closed) this.fault = fault;
      // A login made elsewhere should count at once; a silence should not be sat through twice.
      if (fault.code !== "NEEDS_AUTH") {
        this.#backoff.failed(fault.code === "START_TIMEOUT" ? timeoutMs : 0);
      }
      throw fault;
    } finally {
      clearTimeout(timer);
    }
  }
}
