const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 30_000;

/** Spaces out the starts of a server that keeps failing. One failure costs no wait. */
export class Backoff {
  #failures = 0;
  #notBefore = 0;

  get remainingMs(): number {
    return Math.max(0, this.#notBefore - performance.now());
  }

  failed(atLeastMs = 0): void {
    const delayMs = this.#failures === 0 ? 0 : FIRST_DELAY_MS * 2 ** (this.#failures - 1);
    this.#failures++;
    this.#notBefore = performance.now() + Math.min(Math.max(delayMs, atLeastMs), MAX_DELAY_MS);
  }

  succeeded(): void {
    this.#failures = 0;
  }
}
