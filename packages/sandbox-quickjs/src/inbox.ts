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
import { SPIN_MS, SpinPolicy } from "./spin.js";

/**
 * Returns a function that blocks until the host's next command.
 * That function calls `check` each time the host signals, so that it can throw instead.
 */
export function createInbox(
  port: MessagePort,
  { signals, times }: SharedState,
): (check?: () => void) => WorkerCommand {
  const policy = new SpinPolicy();
  const isSignalled = (seen: number) => Atomics.load(signals, POSTED) !== seen;

  function waitForSignal(seen: number): void {
    const start = sharedNow();
    let now = start;
    if (policy.shouldSpin()) {
      while (now - start < SPIN_MS && !isSignalled(seen)) now = sharedNow();
      times[SPUN] = (times[SPUN] ?? 0) + Math.min(now - start, SPIN_MS);
      policy.report(now - start < SPIN_MS);
    }
    if (isSignalled(seen)) return;
    times[ASLEEP_SINCE] = now;
    Atomics.wait(signals, POSTED, seen);
    times[SLEPT] = (times[SLEPT] ?? 0) + sharedNow() - now;
    times[ASLEEP_SINCE] = 0;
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
