import { closeSync, openSync, readSync, realpathSync } from "node:fs";
import { ASLEEP_SINCE, type SharedState, SLEPT, sharedNow } from "./shared-state.js";

/** A worker's CPU time, read from the host's thread: a busy worker cannot be asked. */
export interface CpuClock {
  readMs(): number;
  close(): void;
}

/** Where the kernel reports the calling thread's CPU time, on systems where it does. */
export function findThreadStats(): string | undefined {
  try {
    const path = realpathSync("/proc/thread-self/schedstat");
    const clock = kernelCpuClock(path);
    const isCounting = clock.readMs() > 0;
    clock.close();
    return isCounting ? path : undefined;
  } catch {
    return undefined;
  }
}

export function kernelCpuClock(path: string): CpuClock {
  const descriptor = openSync(path, "r");
  const buffer = Buffer.alloc(24);
  let lastMs = 0;
  return {
    readMs() {
      try {
        const length = readSync(descriptor, buffer, 0, buffer.length, 0);
        lastMs = Number.parseInt(buffer.toString("latin1", 0, length), 10) / 1e6;
      } catch {
        // The thread has exited, so its last reading stands.
      }
      return lastMs;
    },
    close: () => closeSync(descriptor),
  };
}

/**
 * For systems with no figure per thread. Between two readings the worker cannot have used more
 * than the time it was awake, nor more than the whole process did.
 */
export function estimatedCpuClock({ times }: SharedState): CpuClock {
  const sample = () => {
    const { user, system } = process.cpuUsage();
    const awakeMs = (times[ASLEEP_SINCE] || sharedNow()) - (times[SLEPT] ?? 0);
    return { awakeMs, processMs: (user + system) / 1000 };
  };
  let last = sample();
  let totalMs = 0;
  return {
    readMs() {
      const now = sample();
      totalMs += Math.min(now.awakeMs - last.awakeMs, now.processMs - last.processMs);
      last = now;
      return totalMs;
    },
    close() {},
  };
}
