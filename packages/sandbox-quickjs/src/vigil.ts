import { SPIN_MS, SpinPolicy } from "./spin.js";

/** The host's way to poll: its event loop keeps turning, rather than sleeping, for a moment after a command. */
export class Vigil {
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
