import { Worker } from "node:worker_threads";
import type { Job, Outcome } from "./compile.js";
import type { WorkerMessage } from "./serve-jobs.js";
import type { TranspileError } from "./types.js";

const MAX_WORKERS = 4;
/** One worker is enough until a job has held it for this long while another waits. */
const PATIENCE_MS = 50;
const SPARE_IDLE_MS = 10_000;

interface Task {
  job: Job;
  timeoutMs: number;
  resolve(outcome: Outcome): void;
  reject(error: Error): void;
}

interface Thread {
  worker: Worker;
  state: "starting" | "idle" | "loading" | "working" | "slow";
  task?: Task;
  timer?: NodeJS.Timeout;
}

export const failed = (code: TranspileError["code"], message: string): Outcome => ({
  ok: false,
  error: { code, message },
});

export const cancelled = () => failed("CANCELLED", "Transpilation was cancelled");

/** Runs one job at a time in each worker, so that ending a worker harms no other job. */
export class WorkerPool {
  readonly #entry: URL;
  readonly #threads = new Set<Thread>();
  readonly #queue = new Set<Task>();
  readonly #ending = new Set<Promise<unknown>>();
  readonly #onEmpty: () => void;
  #isClosed = false;

  /** `onEmpty` is called when a job has cost the pool its last worker. */
  constructor(entry: URL, onEmpty: () => void) {
    this.#entry = entry;
    this.#onEmpty = onEmpty;
  }

  run(job: Job, timeoutMs: number, signal?: AbortSignal): Promise<Outcome> {
    if (this.#isClosed || signal?.aborted) return Promise.resolve(cancelled());
    let cancel = () => {};
    return new Promise<Outcome>((resolve, reject) => {
      const task = { job, timeoutMs, resolve, reject };
      cancel = () => this.#cancel(task);
      signal?.addEventListener("abort", cancel);
      this.#queue.add(task);
      this.#dispatch();
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const task of this.#queue) task.resolve(cancelled());
    this.#queue.clear();
    for (const thread of this.#threads) {
      thread.task?.resolve(cancelled());
      this.#end(thread);
    }
    await Promise.all(this.#ending);
  }

  #dispatch(): void {
    for (const task of this.#queue) {
      const threads = [...this.#threads];
      const thread = threads.find(({ state }) => state === "idle");
      if (!thread) {
        const isStuck = threads.every(({ state }) => state === "slow");
        if (isStuck && threads.length < MAX_WORKERS) this.#start();
        return;
      }
      this.#queue.delete(task);
      thread.task = task;
      thread.worker.ref();
      thread.worker.postMessage(task.job);
      this.#startClock(thread);
    }
  }

  #start(): void {
    const worker = new Worker(this.#entry, {
      execArgv: [],
      env: {},
      // A compiler's panic message is not for the host's own output.
      stdout: true,
      stderr: true,
      resourceLimits: {
        stackSizeMb: 32,
        maxOldGenerationSizeMb: 1024,
        maxYoungGenerationSizeMb: 16,
      },
    });
    const thread: Thread = { worker, state: "starting" };
    this.#threads.add(thread);
    worker.on("message", (message: WorkerMessage) => this.#receive(thread, message));
    worker.on("error", (error: Error) => {
      if (!this.#threads.has(thread)) return;
      if (thread.state === "starting") this.#giveUp(thread, error);
      else this.#replace(thread, failed("TRANSPILE_ERROR", `The parser crashed: ${error.message}`));
    });
  }

  #receive(thread: Thread, message: WorkerMessage): void {
    if (!this.#threads.has(thread)) return;
    if (message.type === "ready") this.#release(thread);
    else if (message.type === "unloadable") this.#giveUp(thread, message.cause);
    else if (message.type === "loading") this.#enter(thread, "loading");
    else if (message.type !== "done") this.#startClock(thread);
    else if (message.isSpent) this.#replace(thread, message.outcome);
    else {
      thread.task?.resolve(message.outcome);
      this.#release(thread);
    }
  }

  #startClock(thread: Thread): void {
    const { task } = thread;
    if (!task) return;
    const timeout = () =>
      this.#replace(
        thread,
        failed("TIMEOUT", `Transpilation timed out after ${task.timeoutMs} ms`),
      );
    if (task.timeoutMs <= PATIENCE_MS) this.#enter(thread, "working", task.timeoutMs, timeout);
    else {
      this.#enter(thread, "working", PATIENCE_MS, () => {
        this.#enter(thread, "slow", task.timeoutMs - PATIENCE_MS, timeout);
        this.#dispatch();
      });
    }
  }

  /** Changes the state, and calls `expire` if the thread is still in it after `limitMs`. */
  #enter(thread: Thread, state: Thread["state"], limitMs?: number, expire?: () => void): void {
    thread.state = state;
    clearTimeout(thread.timer);
    thread.timer = undefined;
    if (!expire) return;
    // When this thread has been busy, a reply may be waiting behind the timer: let it in first.
    const timer = setTimeout(() => setImmediate(() => thread.timer === timer && expire()), limitMs);
    thread.timer = timer.unref();
  }

  #release(thread: Thread): void {
    thread.task = undefined;
    thread.worker.unref();
    if (this.#threads.size === 1) this.#enter(thread, "idle");
    else {
      this.#enter(thread, "idle", SPARE_IDLE_MS, () => {
        const [oldest] = this.#threads;
        if (thread !== oldest) this.#end(thread);
      });
    }
    this.#dispatch();
  }

  #cancel(task: Task): void {
    const thread = [...this.#threads].find((candidate) => candidate.task === task);
    if (thread) this.#replace(thread, cancelled());
    else if (this.#queue.delete(task)) task.resolve(cancelled());
  }

  #replace(thread: Thread, outcome: Outcome): void {
    thread.task?.resolve(outcome);
    this.#end(thread);
    this.#dispatch();
    if (this.#threads.size === 0) this.#onEmpty();
  }

  /** The installation is at fault, not a script. Each task that needs a worker learns so. */
  #giveUp(thread: Thread, cause: unknown): void {
    const [waiting] = this.#queue;
    const task = thread.task ?? waiting;
    const reason = cause instanceof Error ? cause.message.split("\n")[0] : String(cause);
    task?.reject(new Error(`The transpiler could not start: ${reason}`, { cause }));
    if (task) this.#queue.delete(task);
    this.#end(thread);
    this.#dispatch();
  }

  #end(thread: Thread): void {
    this.#enter(thread, "idle");
    this.#threads.delete(thread);
    const ending = thread.worker.terminate().finally(() => this.#ending.delete(ending));
    this.#ending.add(ending);
  }
}
