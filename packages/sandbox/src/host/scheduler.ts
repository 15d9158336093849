import { availableParallelism } from "node:os";
import type { StartEngine } from "../engine.js";
import type { Ending } from "../sandbox.js";
import { EnginePool, type Slot } from "./engine-pool.js";
import { failure } from "./read-guest.js";
import type { SupervisedRun } from "./supervised-run.js";

export interface PoolOptions {
  /** Engines kept ready, however quiet it is. */
  minEngines: number;
  /** Scripts that can be under way at once. There are never more engines than this. */
  maxRunning: number;
  /** Scripts that can wait their turn. Further ones fail with `QUEUE_FULL`. */
  maxQueued: number;
  /** How long an engine beyond `minEngines` may stand idle. */
  idleTimeoutMs: number;
}

/** A script that has computed for this long is not a short one, and others should not wait for it. */
const LONG_CPU_MS = 30;
const RELIEF_INTERVAL_MS = 10;

/**
 * Gives runs their engines. When there are too few, it first suspends runs that only wait for
 * the host, and starts more engines only where that does not help.
 */
export class Scheduler {
  readonly #options: PoolOptions;
  readonly #pool: EnginePool;
  readonly #cores = availableParallelism();
  readonly #queued = new Set<SupervisedRun>();
  /** Suspended runs whose reply has come. They go before the queued ones. */
  readonly #woken = new Set<SupervisedRun>();
  /** Runs that have started, with the slot that each had last. */
  readonly #running = new Map<SupervisedRun, Slot>();
  #isReliefDue = false;
  /** Also what keeps the process alive while a run has no engine yet. */
  #reliefTimer: NodeJS.Timeout | undefined;

  constructor(startEngine: StartEngine, options: PoolOptions) {
    this.#options = options;
    this.#pool = new EnginePool(startEngine, {
      minEngines: Math.min(options.minEngines, options.maxRunning),
      idleTimeoutMs: options.idleTimeoutMs,
      onChange: () => this.#assign(),
      onUnable: (reason) =>
        this.#endAll(failure("SANDBOX_ERROR", `The sandbox could not start: ${reason}`)),
    });
  }

  /** Returns false if the queue is full. */
  admit(run: SupervisedRun): boolean {
    const { maxRunning, maxQueued } = this.#options;
    if (this.#running.size + this.#queued.size >= maxRunning + maxQueued) return false;
    this.#queued.add(run);
    this.#assign();
    return true;
  }

  wake(run: SupervisedRun): void {
    this.#woken.add(run);
    this.#assign();
  }

  /** For a run that is over. */
  remove(run: SupervisedRun): void {
    const slot = this.#running.get(run);
    this.#running.delete(run);
    this.#queued.delete(run);
    this.#woken.delete(run);
    if (slot?.tenant === run) this.#pool.interrupt(slot);
    this.#assign();
  }

  close(ending: Ending): Promise<void> {
    const closing = this.#pool.close();
    this.#endAll(ending);
    return closing;
  }

  #endAll(ending: Ending): void {
    for (const run of [...this.#queued, ...this.#running.keys()]) run.end(ending);
  }

  /** How many runs could use an engine now. */
  get #demand(): number {
    return (
      this.#woken.size + Math.min(this.#queued.size, this.#options.maxRunning - this.#running.size)
    );
  }

  #assign(): void {
    while (this.#demand > 0) {
      const line = this.#woken.size > 0 ? this.#woken : this.#queued;
      const [run] = line;
      const slot = run && this.#pool.lend(run);
      if (!slot) {
        this.#seekRelief();
        return;
      }
      line.delete(run);
      this.#running.set(run, slot);
      run.attach(slot.engine);
    }
    clearInterval(this.#reliefTimer);
    this.#reliefTimer = undefined;
  }

  /** On the next turn of the event loop, by when a tool that answers at once has answered. */
  #seekRelief(): void {
    this.#reliefTimer ??= setInterval(() => this.#seekRelief(), RELIEF_INTERVAL_MS);
    if (this.#isReliefDue) return;
    this.#isReliefDue = true;
    setImmediate(() => {
      this.#isReliefDue = false;
      this.#relieve();
    });
  }

  #relieve(): void {
    const pool = this.#pool;
    const demand = this.#demand;
    let suspending = 0;
    // Engines that are idle, or will be soon. More of those than cores would only compete.
    let available = [...pool.slots].filter(({ state }) => state !== "busy").length;
    for (const [run, slot] of this.#running) {
      if (slot.tenant !== run) continue;
      if (run.isWaiting && run.canSuspend && suspending < demand && run.suspend()) suspending++;
      const isStuck = run.isWaiting && !run.canSuspend;
      if (!isStuck && run.cpuOnEngineMs() < LONG_CPU_MS) available++;
    }
    const wanted = Math.min(
      demand - suspending - pool.starting,
      this.#cores - available,
      this.#options.maxRunning - pool.slots.size,
    );
    for (let started = 0; started < wanted; started++) pool.grow();
  }
}
