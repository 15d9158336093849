import type { StartEngine } from "../engine.js";
import type { Ending, Sandbox, SandboxJob, SandboxOutcome } from "../sandbox.js";
import { EnginePool, type PoolOptions, type Tenant } from "./engine-pool.js";
import { failure } from "./read-guest.js";
import { SupervisedRun } from "./supervised-run.js";

const CANCELLED = "The run was cancelled";
const CLOSED = "The sandbox is closed";

/** Makes a {@link Sandbox} from a back end's engines. */
export function createSandbox(
  startEngine: StartEngine,
  options: Partial<PoolOptions> = {},
): Sandbox {
  const { minEngines = 1, maxEngines = 64, maxQueued = 1024, idleTimeoutMs = 5000 } = options;
  if (!(maxEngines >= 1)) throw new RangeError(`maxEngines must be at least 1, not ${maxEngines}`);
  const pool = new EnginePool(startEngine, { minEngines, maxEngines, maxQueued, idleTimeoutMs });
  const stoppers = new Set<(ending: Ending) => void>();
  let isClosed = false;

  function run(job: SandboxJob, resolve: (outcome: SandboxOutcome) => void): void {
    let supervised: SupervisedRun | undefined;
    const tenant: Tenant = {
      start(engine) {
        supervised = new SupervisedRun(job, engine, settle);
      },
      onEvent: (event) => supervised?.onEvent(event),
      fail: (reason) => stop(failure("SANDBOX_ERROR", `The sandbox could not start: ${reason}`)),
    };
    const cancel = () => stop(failure("CANCELLED", CANCELLED));

    function stop(ending: Ending): void {
      if (supervised) supervised.end(ending);
      else settle({ ...ending, usage: { cpuMs: 0, wallMs: 0 } });
    }

    function settle(outcome: SandboxOutcome): void {
      stoppers.delete(stop);
      job.signal?.removeEventListener("abort", cancel);
      if (!outcome.ok) pool.evict(tenant);
      resolve(outcome);
    }

    stoppers.add(stop);
    job.signal?.addEventListener("abort", cancel);
    if (isClosed) stop(failure("CANCELLED", CLOSED));
    else if (job.signal?.aborted) cancel();
    else if (!pool.admit(tenant)) {
      const load = `${maxEngines} may run and ${maxQueued} may wait`;
      stop(failure("QUEUE_FULL", `Too many scripts at once (${load}). Try again shortly`));
    }
  }

  return {
    run: (job) => new Promise((resolve) => run(job, resolve)),
    async close() {
      isClosed = true;
      const closing = pool.close();
      for (const stop of stoppers) stop(failure("CANCELLED", CLOSED));
      await closing;
    },
  };
}
