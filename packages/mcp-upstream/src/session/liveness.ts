import { Fault } from "../errors.js";
import { untilAborted } from "../waiting.js";

/** Seconds are counted in ticks, so that a pause of our own process is not held against the server. */
const TICK_MS = 1000;
const SUSPENDED_SECONDS = 3;
const SILENT_SECONDS = 10;

interface Subject {
  /** Sends a request only to see whether anything comes back. */
  probe(method: string): void;
  /** Whether a caller is waiting for a request that the server has been sent. */
  isBusy(): boolean;
  isSuspended(): boolean;
  onFrozen(fault: Fault): void;
}

/**
 * Notices a frozen server. Silence alone proves nothing, as a server with one thread answers no ping
 * during a long call. So it counts as frozen only if it is silent and suspended, or if it stays silent
 * after all of its requests were given up and another is waiting to be sent.
 */
export class Liveness {
  readonly #subject: Subject;
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  #doubt: { silent: number; suspended: number; ended: Promise<void> } | undefined;
  #endDoubt: (() => void) | undefined;
  #waiting = 0;

  constructor(subject: Subject) {
    this.#subject = subject;
  }

  /** While this is true, new requests wait here. They then stay unsent, and can go to a new server. */
  get isInDoubt(): boolean {
    return this.#doubt !== undefined;
  }

  async wait(signal: AbortSignal | undefined): Promise<void> {
    this.#waiting++;
    await untilAborted(signal, this.#doubt?.ended ?? Promise.resolve()).finally(
      () => this.#waiting--,
    );
  }

  check(): void {
    const ended = this.#doubt?.ended ?? new Promise<void>((end) => (this.#endDoubt = end));
    if (!this.#doubt) this.#subject.probe("ping");
    this.#doubt = { suspended: 0, ...this.#doubt, silent: 0, ended };
  }

  heard(): void {
    this.#doubt = undefined;
    this.#endDoubt?.();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.heard();
  }

  #tick(): void {
    const subject = this.#subject;
    if (!this.#doubt && subject.isBusy() && subject.isSuspended()) this.check();
    const doubt = this.#doubt;
    if (!doubt) return;
    // Some servers ignore pings, but none ignores this.
    if (++doubt.silent === 2) subject.probe("tools/list");
    doubt.suspended = subject.isSuspended() ? doubt.suspended + 1 : 0;
    const isInTheWay = doubt.silent > SILENT_SECONDS && this.#waiting > 0 && !subject.isBusy();
    if (doubt.suspended < SUSPENDED_SECONDS && !isInTheWay) return;
    const how = doubt.suspended > 0 ? "was suspended, and has" : "has";
    subject.onFrozen(new Fault("CONNECTION_LOST", `${how} stopped responding`));
  }
}
