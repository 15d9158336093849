/** A stopwatch that stands still while at least one pause is open. */
export class WallClock {
  #startedAt: number;
  #pausedAt = 0;
  #pauses = 0;

  constructor(elapsedMs: number) {
    this.#startedAt = performance.now() - elapsedMs;
  }

  elapsedMs(): number {
    return (this.#pauses > 0 ? this.#pausedAt : performance.now()) - this.#startedAt;
  }

  pause(): () => void {
    if (this.#pauses++ === 0) this.#pausedAt = performance.now();
    let isOpen = true;
    return () => {
      if (isOpen && --this.#pauses === 0) this.#startedAt += performance.now() - this.#pausedAt;
      isOpen = false;
    };
  }
}
