import { printable } from "../common/log.js";

const FRAMES = "|/-\\";
/** Quick work shows nothing. */
const DELAY_MS = 400;
const CLEAR_LINE = "\r\x1b[K";

/** One line on a terminal's stderr that says what is taking time. Elsewhere it does nothing. */
export class Progress {
  label: string;
  #timer: NodeJS.Timeout | undefined;
  #isShown = false;

  constructor(label: string) {
    this.label = label;
  }

  async during<Result>(work: Promise<Result>): Promise<Result> {
    this.#start();
    try {
      return await work;
    } finally {
      this.#stop();
    }
  }

  /** Leaves the line to a prompt. */
  async pausedFor<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#stop();
    try {
      return await work();
    } finally {
      this.#start();
    }
  }

  #start(): void {
    if (!process.stderr.isTTY) return;
    const startedAt = performance.now();
    let frame = 0;
    this.#timer = setInterval(() => {
      const ms = performance.now() - startedAt;
      if (ms < DELAY_MS) return;
      const line = printable(
        `${FRAMES[frame++ % FRAMES.length]} ${this.label} (${Math.round(ms / 1000)} s)`,
      ).replace(/\s/g, " ");
      process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
      this.#isShown = true;
    }, 100).unref();
  }

  #stop(): void {
    clearInterval(this.#timer);
    if (this.#isShown) process.stderr.write(CLEAR_LINE);
    this.#isShown = false;
  }
}
