import { createSandbox, type PoolOptions, type Sandbox } from "@x/sandbox";
import { withUtf16Columns } from "./columns.js";
import { startWorkerEngine } from "./worker-engine.js";

export type QuickJSSandboxOptions = Partial<PoolOptions>;

/** QuickJS in WebAssembly, on a pool of worker threads. The first worker starts at once. */
export function createQuickJSSandbox(options: QuickJSSandboxOptions = {}): Sandbox {
  const sandbox = createSandbox(startWorkerEngine, options);
  return {
    run: async (job) => withUtf16Columns(await sandbox.run(job), job.code),
    close: sandbox.close,
  };
}
