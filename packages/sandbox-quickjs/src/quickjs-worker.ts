import { workerData } from "node:worker_threads";
import { createPlatform } from "@x/sandbox/inside";
import { createInbox } from "./inbox.js";
import { compileQuickJS } from "./instance.js";
import { readKernelImage } from "./kernel-image.js";
import { Machine } from "./machine.js";
import { SharedState, STOPPED_RUN, type WorkerEvent, type WorkerSetup } from "./shared-state.js";
import { findThreadStats } from "./thread-cpu.js";

/** A dropped instance is freed only when V8 collects it. Ending the thread frees it at once. */
const RETIRE_ABOVE_BYTES = 96 * 1024 * 1024;

async function serve({
  port,
  buffer,
  module: sharedModule,
  isShortLived,
}: WorkerSetup): Promise<void> {
  // As late as can be: with any flag changed, Node compiles its own modules without their cache.
  if (isShortLived) (await import("node:v8")).setFlagsFromString("--wasm-tiering-budget=100000000");
  const module = sharedModule ?? compileQuickJS();
  const shared = new SharedState(buffer);
  const nextCommand = createInbox(port, shared);
  const post = (event: WorkerEvent, transfer?: ArrayBuffer[]) => port.postMessage(event, transfer);
  let runs = 0;

  function throwIfStopped(): void {
    if (Atomics.load(shared.signals, STOPPED_RUN) === runs) throw new Error("stopped");
  }

  const machine = new Machine(module, readKernelImage(), {
    send: post,
    receive: () => nextCommand(throwIfStopped),
    refuseToSuspend: () => post({ type: "suspended" }),
    platform: createPlatform(),
    throwIfStopped,
  });
  await machine.renew();
  post({ type: "ready", module, threadStatsPath: findThreadStats() });

  for (;;) {
    const command = nextCommand();
    // Anything else came too late for a run that is over.
    if (command.type !== "run" && command.type !== "resume") continue;
    runs++;
    const stop = machine.run(command);
    const reusable = "suspended" in stop || machine.memoryBytes <= RETIRE_ABOVE_BYTES;
    if ("suspended" in stop)
      post({ type: "suspended", state: stop.suspended }, [stop.suspended.memory.bytes.buffer]);
    else post({ type: "end", reusable, ...stop });

    // The host has its answer, so cleaning up is not on any caller's time.
    if (reusable && !machine.restore()) {
      // V8 frees a dropped instance in tasks that need a turn of the event loop.
      await new Promise(setImmediate);
      await machine.renew();
    }
  }
}

void serve(workerData);
