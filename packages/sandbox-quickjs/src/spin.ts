import { availableParallelism } from "node:os";

/** Waking a sleeping thread costs more than a quick answer does, so both sides may poll for this long first. */
export const SPIN_MS = 0.15;
const MAX_SKIPPED = 64;

/**
 * Decides when polling is worth it. Polling in vain wastes more than the time: on a full machine
 * it holds the very core that the other side needs. So failures make it much rarer.
 */
export class SpinPolicy {
  readonly #hasCores = availableParallelism() > 1;
  #penalty = 0;
  #toSkip = 0;

  shouldSpin(): boolean {
    return this.#hasCores && this.#toSkip-- <= 0;
  }

  report(wasAnswered: boolean): void {
    this.#penalty = wasAnswered ? this.#penalty >> 1 : Math.min(4 * this.#penalty + 1, MAX_SKIPPED);
    this.#toSkip = wasAnswered ? 0 : this.#penalty;
  }
}
