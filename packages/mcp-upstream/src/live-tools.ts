import { setTimeout as sleep } from "node:timers/promises";
import { fetchTools, ToolListError } from "@x/mcp-connection";
import type { Catalog } from "./catalog.js";
import type { OpenConnection } from "./connection.js";
import { Fault, messageOf } from "./errors.js";
import type { Tool } from "./types.js";

const FIRST_REFRESH_DELAY_MS = 20;
const FIRST_RESUBSCRIBE_DELAY_MS = 500;
const MAX_DELAY_MS = 30_000;
/** A remote server can be redeployed without a word, so its list is trusted only this long. */
const REMOTE_LIST_LIFETIME_MS = 5 * 60_000;

interface Settings {
  catalog: Catalog;
  timeoutMs: number;
  /** Aborts when the connection ends. */
  life: AbortSignal;
  log(line: string): void;
}

/** Keeps the catalog in step with one connection. */
export class LiveTools {
  readonly #open: OpenConnection;
  readonly #settings: Settings;
  #current: Promise<Tool[]> | undefined;
  #expires = Number.POSITIVE_INFINITY;
  /** The latest listing, settled or not. Listings take turns, so an old one never lands last. */
  #latest: Promise<unknown> = Promise.resolve();
  #refreshDelayMs = FIRST_REFRESH_DELAY_MS;
  #refreshTimer: NodeJS.Timeout | undefined;

  constructor(open: OpenConnection, settings: Settings) {
    this.#open = open;
    this.#settings = settings;
    void this.#staySubscribed();
    // At once, so that even a run of one call leaves a fresh catalog behind.
    this.#refresh();
  }

  get(): Promise<Tool[]> {
    if (this.#current && performance.now() < this.#expires) return this.#current;
    const listing = this.#latest.then(() => this.#fetch());
    this.#current = listing;
    if (this.#open.wire.kind === "http")
      this.#expires = performance.now() + REMOTE_LIST_LIFETIME_MS;
    this.#latest = listing.catch(() => {
      if (this.#current === listing) this.#current = undefined;
    });
    return listing;
  }

  invalidate(): void {
    this.#current = undefined;
    this.#refreshTimer ??= setTimeout(async () => {
      await this.#latest;
      this.#refreshTimer = undefined;
      this.#refresh();
    }, this.#refreshDelayMs).unref();
  }

  #refresh(): void {
    const { life, log } = this.#settings;
    this.get().catch((error) => life.aborted || log(`listing tools failed: ${messageOf(error)}`));
  }

  async #fetch(): Promise<Tool[]> {
    const { catalog, timeoutMs, log } = this.#settings;
    const { requests, wire } = this.#open;
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      const before = catalog.tools;
      const fetchPage = (params: { cursor?: string }) =>
        requests.send("tools/list", params, { signal });
      const tools = catalog.update(await fetchTools(fetchPage, log));
      // A server that announces a change at every listing must not keep us busy.
      this.#refreshDelayMs =
        tools === before
          ? Math.min(this.#refreshDelayMs * 2, MAX_DELAY_MS)
          : FIRST_REFRESH_DELAY_MS;
      return tools;
    } catch (error) {
      if (error instanceof ToolListError) throw new Fault("PROTOCOL_ERROR", error.message);
      if (!signal.aborted) throw error;
      throw wire.explain(new Fault("START_TIMEOUT", `did not list its tools in ${timeoutMs} ms`));
    }
  }

  async #staySubscribed(): Promise<void> {
    const { subscribe } = this.#open.session;
    const { life } = this.#settings;
    let delayMs = FIRST_RESUBSCRIBE_DELAY_MS;
    for (let again = false; subscribe && !life.aborted; again = true) {
      const subscription = await subscribe().catch(() => undefined);
      // Changes made while nobody listened were not announced.
      if (subscription && again) this.invalidate();
      const since = performance.now();
      await subscription?.closed;
      if (performance.now() - since > MAX_DELAY_MS) delayMs = FIRST_RESUBSCRIBE_DELAY_MS;
      await sleep(delayMs, undefined, { ref: false });
      delayMs = Math.min(delayMs * 2, MAX_DELAY_MS);
    }
  }
}
