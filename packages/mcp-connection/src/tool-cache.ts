import type { JsonObject } from "./json.js";
import { fetchTools } from "./tool-list.js";
import type { Tool } from "./types.js";

/** A server can be redeployed without a word, and policy relies on the list's annotations. */
const DEFAULT_MAX_AGE_MS = 5 * 60_000;
/** `ttlMs: 0` is the SDK's default. Taken literally, it would cost a listing before every call. */
const ZERO_TTL_MS = 1000;

export interface ToolCacheOptions {
  /** `signal` aborts when the whole listing has taken `timeoutMs`. */
  fetchPage(params: { cursor?: string }, signal: AbortSignal): Promise<JsonObject>;
  timeoutMs: number;
  /** How long a list is trusted at most, whatever its `ttlMs`. Default: 5 minutes. */
  maxAgeMs?: number | undefined;
  /** Whether the server's announcement of a change would arrive just now. */
  hearsChanges?(): boolean;
  /** A list from an earlier process, which is known until the server has been asked. */
  stored?(): Tool[] | undefined;
  onChange?(tools: Tool[]): void;
  log?(line: string): void;
}

interface Listing {
  tools: Promise<Tool[]>;
  /** The smallest of its pages' `ttlMs`. */
  ttlMs: number;
  finishedAt?: number;
}

/** One server's list of tools, and the decision when to ask for it again. */
export class ToolCache {
  readonly #options: ToolCacheOptions;
  #known: Tool[] | undefined;
  #current: Listing | undefined;
  /** The newest listing, until it ends. Listings take turns, so an old one never lands last. */
  #underWay: Promise<unknown> | undefined;

  constructor(options: ToolCacheOptions) {
    this.#options = options;
  }

  /** The latest list, however old. The same array until the list changes. */
  get known(): Tool[] | undefined {
    this.#known ??= this.#options.stored?.();
    return this.#known;
  }

  /** Callers share a listing that is under way, with or without `refresh`. */
  get({ refresh = false } = {}): Promise<Tool[]> {
    if (!this.#current || this.#isStale(this.#current, refresh)) this.#current = this.#start();
    return this.#current.tools;
  }

  /** Makes the next `get` ask the server. */
  expire(): void {
    this.#current = undefined;
  }

  /** Resolves when the listings asked for so far have ended. */
  async idle(): Promise<void> {
    await this.#underWay;
  }

  #isStale({ finishedAt, ttlMs }: Listing, refresh: boolean): boolean {
    if (finishedAt === undefined) return false;
    const { maxAgeMs = DEFAULT_MAX_AGE_MS, hearsChanges } = this.#options;
    const lifeMs = ttlMs > 0 ? ttlMs : hearsChanges?.() ? maxAgeMs : ZERO_TTL_MS;
    return refresh || performance.now() - finishedAt >= Math.min(lifeMs, maxAgeMs);
  }

  #start(): Listing {
    const listing = { ttlMs: Number.POSITIVE_INFINITY } as Listing;
    listing.tools = this.#underWay?.then(() => this.#fetch(listing)) ?? this.#fetch(listing);
    const ended = listing.tools
      .catch(() => this.#current === listing && this.expire())
      .then(() => {
        if (this.#underWay === ended) this.#underWay = undefined;
      });
    this.#underWay = ended;
    return listing;
  }

  async #fetch(listing: Listing): Promise<Tool[]> {
    const { fetchPage, timeoutMs, onChange, log } = this.#options;
    const signal = AbortSignal.timeout(timeoutMs);
    const tools = await fetchTools(async (params) => {
      const page = await fetchPage(params, signal);
      if (typeof page.ttlMs === "number") listing.ttlMs = Math.min(listing.ttlMs, page.ttlMs);
      return page;
    }, log);
    listing.finishedAt = performance.now();
    const { known } = this;
    if (known && JSON.stringify(known) === JSON.stringify(tools)) return known;
    this.#known = tools;
    onChange?.(tools);
    return tools;
  }
}
