import { availableParallelism } from "node:os";
import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import {
  ASLEEP_SINCE,
  POSTED,
  type SharedState,
  SLEPT,
  SPUN,
  sharedNow,
  type WorkerCommand,
} from "./shared-state.js";

/** Waking a sleeping thread costs more than a quick reply does, so poll for this long first. */
const SPIN_MS = availableParallelism() > 1 ? 0.25 : 0;

/**
 * Returns a function that blocks until the host's next command.
 * That function calls `check` each time the host signals, so that it can throw instead.
 */
export function createInbox(
  port: MessagePort,
  { signals, times }: SharedState,
): (check?: () => void) => WorkerCommand {
  let wasQuick = true;

  function waitForSignal(seen: number): void {
    const start = sharedNow();
    let now = start;
    while (wasQuick && now - start < SPIN_MS && Atomics.load(signals, POSTED) === seen)
      now = sharedNow();
    times[SPUN] = (times[SPUN] ?? 0) + Math.min(now - start, SPIN_MS);

    if (Atomics.load(signals, POSTED) === seen) {
      times[ASLEEP_SINCE] = now;
      Atomics.wait(signals, POSTED, seen);
      const sleptMs = sharedNow() - now;
      times[SLEPT] = (times[SLEPT] ?? 0) + sleptMs;
      times[ASLEEP_SINCE] = 0;
      now += sleptMs;
    }
    wasQuick = now - start < 2 * SPIN_MS;
  }

  return (check) => {
    for (;;) {
      const seen = Atomics.load(signals, POSTED);
      check?.();
      const received = receiveMessageOnPort(port);
      if (received) return received.message;
      waitForSignal(seen);
    }
  };
}
