import type { GuestError } from "../sandbox.js";

/** In characters of JSON, for the first errors and again for the latest. */
const MAX_KEPT = 4 * 1024 * 1024;
const ENTRY_OVERHEAD = 200;

/**
 * A run's error replies by call id, so that an uncaught one can be traced to its reply.
 * Scripts rethrow the first failure or a recent one, so past a bound those in between are dropped.
 */
export class FailedCalls {
  readonly #errors = new Map<unknown, GuestError>();
  readonly #latest: { id: number; size: number }[] = [];
  #firstSize = 0;
  #latestSize = 0;

  add(id: number, error: GuestError, jsonLength: number): void {
    const size = jsonLength + ENTRY_OVERHEAD;
    this.#errors.set(id, error);
    if (this.#firstSize < MAX_KEPT) {
      this.#firstSize += size;
      return;
    }
    while (this.#latestSize > MAX_KEPT) {
      const oldest = this.#latest.shift();
      this.#errors.delete(oldest?.id);
      this.#latestSize -= oldest?.size ?? 0;
    }
    this.#latest.push({ id, size });
    this.#latestSize += size;
  }

  get(id: unknown): GuestError | undefined {
    return this.#errors.get(id);
  }
}
