import type { Connection } from "@x/mcp-connection";
import type { CallContext } from "@x/sandbox";

const FIRST_PAUSE_MS = 250;
const MAX_GUESSED_PAUSE_MS = 8000;
const MAX_PAUSE_MS = 600_000;
const MAX_GAP_MS = 1000;
/** After this long without a 429, the server is at full speed again. */
const MEMORY_MS = 60_000;

interface Waiter {
  context: CallContext;
  maxConcurrent: number | undefined;
  isExclusive: boolean;
  resolve(release: Release): void;
  reject(reason: unknown): void;
}

/** Gives the call's place back. */
export type Release = () => void;

/** A pause that the server has asked for, and that is longer than the caller can wait. */
class PauseTooLong extends Error {
  readonly code = "RATE_LIMITED";
  readonly sent = false;
  readonly retryAfterMs: number;

  constructor(retryAfterMs: number) {
    const seconds = Math.ceil(retryAfterMs / 1000);
    super(
      `the server's rate limit asks for ${seconds} s of waiting, which is more than this run has left. It was not run`,
    );
    this.retryAfterMs = Math.ceil(retryAfterMs);
  }
}

const throttles = new WeakMap<Connection, Throttle>();

/**
 * Decides when the calls of all runs may go to one server. After a 429 it pauses, halves the calls
 * in flight and spaces them out. Each success then wins a little of that back.
 */
export class Throttle {
  readonly #waiters = new Set<Waiter>();
  #inFlight = 0;
  #hasExclusive = false;
  #slow: { limit: number; gapMs: number; pauseMs: number; pausedUntil: number } | undefined;
  #nextSendAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  static of(connection: Connection): Throttle {
    const throttle = throttles.get(connection) ?? new Throttle();
    throttles.set(connection, throttle);
    return throttle;
  }

  /** Of the `isExclusive` calls, one is in flight at a time. A call that need not wait gets no promise. */
  enter(
    call: Pick<Waiter, "context" | "maxConcurrent" | "isExclusive">,
  ): Release | Promise<Release> {
    if (this.#waiters.size === 0 && this.#hasRoom(call) && this.#waitMs(performance.now()) <= 0)
      return this.#admit(call);
    const { signal } = call.context;
    const waiting = new Promise<Release>((resolve, reject) => {
      this.#waiters.add({ ...call, resolve, reject });
    });
    signal.addEventListener("abort", this.#advance);
    this.#advance();
    return waiting;
  }

  noteSuccess(): void {
    if (!this.#slow) return;
    this.#slow.limit += 1 / this.#slow.limit;
    this.#slow.gapMs *= 0.9995;
    this.#slow.pauseMs = FIRST_PAUSE_MS;
  }

  noteRateLimit(retryAfterMs: number | undefined): void {
    const now = performance.now();
    this.#slow ??= { limit: this.#inFlight + 1, gapMs: 1, pauseMs: FIRST_PAUSE_MS, pausedUntil: 0 };
    const slow = this.#slow;
    // Calls that were in flight together are turned away together, which is one event.
    const isNews = now >= slow.pausedUntil;
    // Even where the server says 0, a retry at once would only spin.
    const pauseMs = Math.min(retryAfterMs || (isNews ? slow.pauseMs : 0), MAX_PAUSE_MS);
    slow.pausedUntil = Math.max(slow.pausedUntil, now + pauseMs);
    if (!isNews) return;
    slow.limit = Math.max(1, slow.limit / 2);
    slow.gapMs = Math.min(slow.gapMs * 1.5, MAX_GAP_MS);
    slow.pauseMs = Math.min(slow.pauseMs * 2, MAX_GUESSED_PAUSE_MS);
  }

  readonly #advance = (): void => {
    clearTimeout(this.#timer);
    const now = performance.now();
    const pauseMs = (this.#slow?.pausedUntil ?? 0) - now;
    for (const waiter of this.#waiters) {
      const { signal } = waiter.context;
      if (signal.aborted) waiter.reject(signal.reason);
      else if (pauseMs > waiter.context.remainingMs()) waiter.reject(new PauseTooLong(pauseMs));
      else if (this.#hasRoom(waiter) && this.#waitMs(now) <= 0) waiter.resolve(this.#admit(waiter));
      else continue;
      this.#waiters.delete(waiter);
    }
    // With no time to wait out, it is the end of a call that lets the next one in.
    const waitMs = this.#waitMs(now);
    if (this.#waiters.size > 0 && waitMs > 0) this.#timer = setTimeout(this.#advance, waitMs);
  };

  #waitMs(now: number): number {
    if (this.#slow && now > this.#slow.pausedUntil + MEMORY_MS) this.#slow = undefined;
    return this.#slow ? Math.max(this.#slow.pausedUntil, this.#nextSendAt) - now : 0;
  }

  #hasRoom({
    maxConcurrent = Number.POSITIVE_INFINITY,
    isExclusive,
  }: Pick<Waiter, "maxConcurrent" | "isExclusive">): boolean {
    const limit = Math.min(maxConcurrent, Math.floor(this.#slow?.limit ?? maxConcurrent));
    return this.#inFlight < limit && !(isExclusive && this.#hasExclusive);
  }

  #admit({ isExclusive }: Pick<Waiter, "isExclusive">): Release {
    this.#inFlight++;
    this.#hasExclusive ||= isExclusive;
    if (this.#slow) this.#nextSendAt = performance.now() + this.#slow.gapMs;
    return () => {
      this.#inFlight--;
      if (isExclusive) this.#hasExclusive = false;
      if (this.#waiters.size > 0) this.#advance();
    };
  }
}
