import type { CallContext } from "@x/sandbox";

/** Aborts after some time, not counting pauses, or when `outer` does. */
export class Deadline implements CallContext {
  isOver = false;
  hasExpired = false;
  readonly #abort = new AbortController();
  readonly #outer: AbortSignal | undefined;
  readonly #limitMs: number;
  #leftMs: number;
  #startedAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #pauses = 0;

  constructor(limitMs: number, outer?: AbortSignal) {
    this.#limitMs = this.#leftMs = Math.min(limitMs, 2 ** 31 - 1);
    this.#outer = outer;
    this.#start();
    if (outer?.aborted) this.#follow();
    else outer?.addEventListener("abort", this.#follow);
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  remainingMs(): number {
    return Math.max(0, this.#leftMs - (this.#pauses ? 0 : performance.now() - this.#startedAt));
  }

  pauseClock = (): (() => void) => {
    if (this.#pauses++ === 0) {
      clearTimeout(this.#timer);
      this.#leftMs -= performance.now() - this.#startedAt;
    }
    return () => {
      if (--this.#pauses === 0 && !this.isOver) this.#start();
    };
  };

  dispose(): void {
    this.isOver = true;
    clearTimeout(this.#timer);
    this.#outer?.removeEventListener("abort", this.#follow);
  }

  #start(): void {
    this.#startedAt = performance.now();
    this.#timer = setTimeout(
      () => {
        this.hasExpired = true;
        this.dispose();
        this.#abort.abort(new Error(`no answer within ${this.#limitMs} ms`));
      },
      Math.max(0, this.#leftMs),
    );
  }

  readonly #follow = (): void => {
    this.dispose();
    this.#abort.abort(this.#outer?.reason);
  };
}

/** Waits for `work`, but no longer than `ms` or until `signal` aborts. Says whether it settled. */
export async function settlesWithin(
  work: Promise<unknown>,
  ms: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const deadline = new Deadline(ms, signal);
  const gaveUp = new Promise<boolean>((resolve) => {
    if (deadline.signal.aborted) resolve(false);
    deadline.signal.addEventListener("abort", () => resolve(false));
  });
  const settled = await Promise.race([
    work.then(
      () => true,
      () => true,
    ),
    gaveUp,
  ]);
  deadline.dispose();
  return settled;
}
