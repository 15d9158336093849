import { ASLEEP_SINCE, POSTED, type SharedState, SLEPT, SPUN, sharedNow } from "./shared-state.js";
import { SPIN_MS, SpinPolicy } from "./spin.js";

/** Returns a function that blocks until `poll` gives a value. It polls each time the host signals. */
export function createWaiter({ signals, times }: SharedState) {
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

  return <Value>(poll: () => Value | undefined): Value => {
    for (;;) {
      const seen = Atomics.load(signals, POSTED);
      const value = poll();
      if (value) return value;
      waitForSignal(seen);
    }
  };
}
