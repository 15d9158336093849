import { MessageChannel, Worker } from "node:worker_threads";
import type { Engine, EngineEvent } from "@x/sandbox";
import {
  GRANTED_KB,
  POSTED,
  SharedState,
  SPUN,
  STOPPED_RUN,
  type Suspended,
  type WorkerCommand,
  type WorkerEvent,
  type WorkerSetup,
} from "./shared-state.js";
import { HostSpinner } from "./spin.js";
import { estimatedCpuClock, kernelCpuClock } from "./thread-cpu.js";

const LARGE_JSON = 16 * 1024;

let compiledModule: WebAssembly.Module | undefined;

/** The host's side of one worker thread. */
export function startWorkerEngine(
  report: (event: EngineEvent) => void,
  isShortLived: boolean,
): Engine {
  const shared = new SharedState();
  const { port1: port, port2 } = new MessageChannel();
  const workerData: WorkerSetup = {
    buffer: shared.buffer,
    port: port2,
    module: compiledModule,
    isShortLived,
  };
  const worker = new Worker(new URL("./quickjs-worker.js", import.meta.url), {
    workerData,
    transferList: [port2],
    execArgv: [],
    env: {},
    stdout: true,
    stderr: true,
    // WebAssembly frames use the thread's stack too, many times more than QuickJS counts.
    resourceLimits: { stackSizeMb: 128, maxYoungGenerationSizeMb: 3 },
  });
  let clock = estimatedCpuClock(shared);
  const spinner = new HostSpinner();
  let runs = 0;

  port.on("message", (event: WorkerEvent) => {
    spinner.end();
    if (typeof event === "string") return report({ type: "message", text: event });
    if (event.type === "ready") {
      compiledModule ??= event.module;
      if (event.threadStatsPath) clock = kernelCpuClock(event.threadStatsPath);
    }
    report(event);
  });
  worker.on("error", (error) => report({ type: "exit", fault: error.message }));
  worker.on("exit", (code) =>
    report({ type: "exit", fault: `its thread exited with code ${code}` }),
  );
  worker.unref();
  port.unref();

  function wake(): void {
    Atomics.add(shared.signals, POSTED, 1);
    Atomics.notify(shared.signals, POSTED);
  }

  function post(command: WorkerCommand, transfer?: ArrayBuffer[]): void {
    if (command.type === "run" || command.type === "resume") runs++;
    port.postMessage(command, transfer);
    wake();
    spinner.begin();
  }

  return {
    post(command) {
      if (command.json.length < LARGE_JSON) return post(command);
      const json = Buffer.from(command.json);
      post({ ...command, json }, json.length === json.buffer.byteLength ? [json.buffer] : []);
    },
    suspend: () => post({ type: "suspend" }),
    resume: (state) =>
      post({ type: "resume", state: state as Suspended }, [
        (state as Suspended).memory.bytes.buffer,
      ]),
    grant(bytes) {
      Atomics.store(shared.signals, GRANTED_KB, Math.ceil(bytes / 1024));
      wake();
    },
    interrupt() {
      Atomics.store(shared.signals, STOPPED_RUN, runs);
      wake();
    },
    async kill() {
      port.removeAllListeners("message").close();
      await worker.terminate();
      clock.close();
    },
    cpuMs: () => clock.readMs() - (shared.times[SPUN] ?? 0),
  };
}
