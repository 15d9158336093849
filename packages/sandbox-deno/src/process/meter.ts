/** The phase is 0 while the thread starts. */
const [WAITING, RUNNING] = [1, 2];
const [USED_MS, OTHER_MS, MAX_RESIDENT_BYTES] = [0, 1, 2];

/** What the script's thread shares with the supervisor, which cannot ask a busy thread. */
export class Meter {
  readonly buffer: SharedArrayBuffer;
  readonly #phase: Int32Array;
  readonly #figures: Float64Array;

  constructor(buffer = new SharedArrayBuffer(32)) {
    this.buffer = buffer;
    this.#phase = new Int32Array(buffer, 0, 1);
    this.#figures = new Float64Array(buffer, 8, 3);
  }

  /** The process's CPU time while the script ran, so with the compiler's work for it. */
  cpuMs(): number {
    return Atomics.load(this.#phase, 0) === RUNNING
      ? processCpuMs() - this.#read(OTHER_MS)
      : this.#read(USED_MS);
  }

  /** Runs `wait` off the script's clock. */
  whileWaiting<Result>(wait: () => Result): Result {
    this.#figures[USED_MS] = this.cpuMs();
    Atomics.store(this.#phase, 0, WAITING);
    try {
      return wait();
    } finally {
      this.#figures[OTHER_MS] = processCpuMs() - this.#read(USED_MS);
      Atomics.store(this.#phase, 0, RUNNING);
      Atomics.notify(this.#phase, 0);
    }
  }

  sleepWhileScriptWaits(): void {
    Atomics.wait(this.#phase, 0, WAITING);
  }

  limitResidentBytes(bytes: number): void {
    this.#figures[MAX_RESIDENT_BYTES] = bytes;
  }

  isOverResidentLimit(): boolean {
    const limit = this.#read(MAX_RESIDENT_BYTES);
    return limit > 0 && Deno.memoryUsage().rss > limit;
  }

  #read(index: number): number {
    return this.#figures[index] ?? 0;
  }
}

function processCpuMs(): number {
  const { user, system } = Deno.cpuUsage();
  return (user + system) / 1000;
}
