import { getHeapStatistics } from "node:v8";
import { parentPort } from "node:worker_threads";
import { compile, type Job, type Outcome } from "../compile.js";
import { Fault } from "../text/fault.js";
import type { Compiler } from "../typescript/remove-types.js";

export type WorkerMessage =
  | { type: "ready" }
  /** The job's clock stands still between these two. */
  | { type: "loading" | "loaded" }
  | { type: "unloadable"; cause: unknown }
  /** A worker must restart when its compiler has crashed, or holds memory that it cannot give back. */
  | { type: "done"; outcome: Outcome; mustRestart: boolean };

/** Far more than a script needs, and far less than the worker's stack holds. */
const MAX_DEPTH = 10_000;
const MAX_RETAINED_BYTES = 128 * 1024 * 1024;

/** Runs in a worker thread, which is given one job at a time. */
export function serveJobs(loadCompiler: () => Promise<Compiler>): void {
  const send = (message: WorkerMessage) => parentPort?.postMessage(message);
  let loaded: Compiler | undefined;
  let hasCrashed = false;

  const compiler: Compiler = async (text) => {
    try {
      if (!loaded) {
        send({ type: "loading" });
        loaded = await loadCompiler();
        send({ type: "loaded" });
      }
      if (!hasCrashed) return await loaded(text);
    } catch (cause) {
      if (!loaded) send({ type: "unloadable", cause });
      hasCrashed = true;
    }
    return new Fault("The script is too deeply nested or too large for the compiler");
  };

  parentPort?.on("message", async (job: Job) => {
    const outcome = await compile(job, { maxDepth: MAX_DEPTH, compiler });
    const { total_heap_size, external_memory } = getHeapStatistics();
    const mustRestart = hasCrashed || total_heap_size + external_memory > MAX_RETAINED_BYTES;
    if (outcome) send({ type: "done", outcome, mustRestart });
  });
  send({ type: "ready" });
}
