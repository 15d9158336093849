import { createSandbox, type PoolOptions, type Sandbox } from "@x/sandbox";
import { withUtf16Columns } from "./columns.js";
import { startWorkerEngine } from "./thread/worker-engine.js";

export interface QuickJSSandboxOptions extends Partial<PoolOptions> {
  /**
   * For a process that runs a script and exits, which it cannot do while V8 optimises QuickJS.
   * Sets a V8 flag, for the whole process, so that only a script that stays busy starts that work.
   */
  isShortLived?: boolean;
}

/** QuickJS in WebAssembly, on a pool of worker threads. The first worker starts at once. */
export function createQuickJSSandbox(options: QuickJSSandboxOptions = {}): Sandbox {
  const sandbox = createSandbox(
    (report) => startWorkerEngine(report, options.isShortLived === true),
    { ...options, asksForMemory: true },
  );
  return {
    run: async (job) => withUtf16Columns(await sandbox.run(job), job.code),
    close: sandbox.close,
  };
}
