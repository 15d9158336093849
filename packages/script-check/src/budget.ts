/** Counts work, and throws once there has been too much. Entry points then report nothing. */
export class Budget {
  #left: number;

  constructor(steps: number) {
    this.#left = steps;
  }

  spend(steps = 1): void {
    this.#left -= steps;
    if (this.#left < 0) throw new RangeError("Too much work to check");
  }
}
