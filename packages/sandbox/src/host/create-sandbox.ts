import type { StartEngine } from "../engine.js";
import type { Sandbox, SandboxJob, SandboxOutcome } from "../sandbox.js";
import { failure } from "./read-guest.js";
import { type PoolOptions, Scheduler } from "./scheduler.js";
import { SupervisedRun } from "./supervised-run.js";

const CANCELLED = "The run was cancelled";
const CLOSED = "The sandbox is closed";

/** Makes a {@link Sandbox} from a back end's engines. */
export function createSandbox(
  startEngine: StartEngine,
  options: Partial<PoolOptions> = {},
): Sandbox {
  const { minEngines = 1, maxRunning = 64, maxQueued = 1024, idleTimeoutMs = 5000 } = options;
  if (!(maxRunning >= 1)) throw new RangeError(`maxRunning must be at least 1, not ${maxRunning}`);
  const scheduler = new Scheduler(startEngine, {
    minEngines,
    maxRunning,
    maxQueued,
    idleTimeoutMs,
  });
  let isClosed = false;

  function start(job: SandboxJob, resolve: (outcome: SandboxOutcome) => void): void {
    const cancel = () => run.end(failure("CANCELLED", CANCELLED));
    const run = new SupervisedRun(job, {
      onWake: () => scheduler.wake(run),
      onEnd(outcome) {
        job.signal?.removeEventListener("abort", cancel);
        scheduler.remove(run);
        resolve(outcome);
      },
    });
    job.signal?.addEventListener("abort", cancel);
    if (isClosed) run.end(failure("CANCELLED", CLOSED));
    else if (job.signal?.aborted) cancel();
    else if (!scheduler.admit(run)) {
      const load = `${maxRunning} may run and ${maxQueued} may wait`;
      run.end(failure("QUEUE_FULL", `Too many scripts at once (${load}). Try again shortly`));
    }
  }

  return {
    run: (job) => new Promise((resolve) => start(job, resolve)),
    close() {
      isClosed = true;
      return scheduler.close(failure("CANCELLED", CLOSED));
    },
  };
}
