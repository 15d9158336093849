import {
  type Allowance,
  createSandbox,
  DEFAULT_LIMITS,
  type PoolOptions,
  type Sandbox,
} from "@x/sandbox";
import { startDenoEngine } from "./deno-engine.js";
import { findDeno } from "./find-deno.js";

export interface DenoSandboxOptions extends Partial<PoolOptions> {
  /** A Deno executable to use instead of the one from the `deno` package. */
  denoPath?: string;
  /** No run gets more than this, whatever its limits. Each process reserves it as address space. */
  maxMemoryBytes?: number;
}

/**
 * V8 with its JIT, in a new Deno process for every run. The first processes start at once.
 * Throws if there is no Deno executable.
 */
export function createDenoSandbox(options: DenoSandboxOptions = {}): Sandbox {
  const {
    denoPath,
    maxMemoryBytes = DEFAULT_LIMITS.memoryBytes.max,
    // With two, the next process starts while a script runs.
    minEngines = 2,
    ...pool
  } = options;
  if (!(maxMemoryBytes > 0 && Number.isFinite(maxMemoryBytes))) {
    throw new RangeError(`maxMemoryBytes must be a positive number, not ${maxMemoryBytes}`);
  }
  const executable = findDeno(denoPath);
  const sandbox = createSandbox((report) => startDenoEngine(executable, maxMemoryBytes, report), {
    ...pool,
    minEngines,
  });
  return {
    run(job) {
      const memoryBytes = atMost(job.limits.memoryBytes, maxMemoryBytes);
      return sandbox.run({ ...job, limits: { ...job.limits, memoryBytes } });
    },
    close: sandbox.close,
  };
}

function atMost(allowance: Allowance, ceiling: number): Allowance {
  return typeof allowance === "number"
    ? Math.min(allowance, ceiling)
    : { ...allowance, max: Math.min(allowance.max, ceiling) };
}
