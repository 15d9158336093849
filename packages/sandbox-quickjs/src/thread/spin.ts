import { availableParallelism } from "node:os";

/** Waking a sleeping thread costs more than a quick answer does, so both sides may poll for this long first. */
export const SPIN_MS = 0.15;
const MAX_SKIPPED = 64;

/**
 * Decides when polling is worth it. On a busy machine it takes the core that the other side needs,
 * so each poll that gets no answer makes the next ones much rarer.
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

/** Polls on the host, which must not block: it keeps the event loop from sleeping just after a command. */
export class HostSpinner {
  readonly #policy = new SpinPolicy();
  #until: number | undefined;
  #isTurning = false;

  begin(): void {
    if (this.#until !== undefined || !this.#policy.shouldSpin()) return;
    this.#until = performance.now() + SPIN_MS;
    if (!this.#isTurning) this.#turn();
  }

  end(): void {
    if (this.#until !== undefined) this.#policy.report(performance.now() < this.#until);
    this.#until = undefined;
  }

  readonly #turn = (): void => {
    if (this.#until !== undefined && performance.now() >= this.#until) this.end();
    this.#isTurning = this.#until !== undefined;
    if (this.#isTurning) setImmediate(this.#turn);
  };
}
