import { readFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { createPlatform } from "@x/sandbox/inside";
import { createInbox } from "./inbox.js";
import { Machine } from "./machine.js";
import { SharedState, STOPPED_RUN, type WorkerEvent, type WorkerSetup } from "./shared-state.js";
import { findThreadStats } from "./thread-cpu.js";

/** A dropped instance is freed only when V8 collects it. Ending the thread frees it at once. */
const RETIRE_ABOVE_BYTES = 96 * 1024 * 1024;
const WASM = "@jitl/quickjs-wasmfile-release-sync/wasm";

const { port, buffer, module: sharedModule } = workerData as WorkerSetup;
const module =
  sharedModule ?? new WebAssembly.Module(readFileSync(new URL(import.meta.resolve(WASM))));
const shared = new SharedState(buffer);
const nextCommand = createInbox(port, shared);
const post = (event: WorkerEvent) => port.postMessage(event);
let runs = 0;

function throwIfStopped(): void {
  if (Atomics.load(shared.signals, STOPPED_RUN) === runs && runs > 0) throw new Error("stopped");
}

const machine = await Machine.boot(module, {
  send: post,
  receive: () => nextCommand(throwIfStopped),
  refuseToSuspend: () => post({ type: "suspended" }),
  platform: createPlatform(),
  throwIfStopped,
});
post({ type: "ready", module, threadStatsPath: findThreadStats() });

for (;;) {
  const command = nextCommand();
  // Anything else came too late for a run that is over.
  if (command.type !== "run" && command.type !== "resume") continue;
  runs++;
  const stop = machine.run(command);
  const reusable = "suspended" in stop || machine.memoryBytes <= RETIRE_ABOVE_BYTES;
  if ("suspended" in stop)
    port.postMessage({ type: "suspended", state: stop.suspended }, [
      stop.suspended.memory.bytes.buffer,
    ]);
  else post({ type: "end", reusable, ...stop });

  // The host has its answer, so cleaning up is not on any caller's time.
  if (reusable && !machine.restore()) {
    await nextTurn();
    await machine.renew();
  }
}
