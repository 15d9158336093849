import type { Worker } from "node:worker_threads";
import { type Boot, CPU_LINE, OUT_OF_MEMORY_EXIT_CODE } from "../wire.js";
import { heapLimitMb, YOUNG_GENERATION_MB } from "./memory.js";
import { Meter } from "./meter.js";
import { awaitFrame, readText, writeLine } from "./pipes.js";
import type { ScriptThreadData } from "./script-thread.js";

const SAMPLE_INTERVAL_MS = 5;

/**
 * The process's main thread. The script runs on another, so that this one can report its CPU time,
 * see its memory run out, and notice that the host has died, all while the script is busy.
 */
export default async function supervise(Thread: typeof Worker): Promise<never> {
  const { scriptThreadSource, ...boot }: Boot = JSON.parse(readText(awaitFrame()));
  const meter = new Meter();
  const workerData: ScriptThreadData = { ...boot, meterBuffer: meter.buffer };
  const source = `${scriptThreadSource}(require("node:vm"), require("node:worker_threads").workerData)`;
  const thread = new Thread(source, {
    eval: true,
    env: {},
    workerData,
    resourceLimits: {
      maxOldGenerationSizeMb: heapLimitMb(boot.maxMemoryBytes),
      maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
    },
  });
  // Deno itself writes any other error to standard error.
  thread.on("error", ({ code }: NodeJS.ErrnoException) =>
    Deno.exit(code === "ERR_WORKER_OUT_OF_MEMORY" ? OUT_OF_MEMORY_EXIT_CODE : 1),
  );

  for (;;) {
    meter.sleepWhileScriptWaits();
    await new Promise((resolve) => setTimeout(resolve, SAMPLE_INTERVAL_MS));
    // If the host is dead this write fails, which ends the process.
    writeLine(CPU_LINE + meter.cpuMs());
    if (meter.isOverResidentLimit()) Deno.exit(OUT_OF_MEMORY_EXIT_CODE);
  }
}
