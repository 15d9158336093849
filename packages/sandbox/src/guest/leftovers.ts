// Decides what becomes of the work that is still under way when a script returns.
import type { DroppedWork } from "./dropped-work.js";
import type { Timer, Timers } from "./timers.js";

const { apply } = Reflect;
const { now } = Date;
const { toString: sourceOf } = Function.prototype;

/** An interval that ticks for this long with no call is not going to stop by itself. */
const QUIET_INTERVAL_MS = 2000;
const MAX_TIMER_WAIT_MS = 60_000;
/** A callback that only settles a promise: `resolve` itself, or `() => reject(…)`. */
const SETTLES =
  /^function[^{]*\{\s*\[native code\]|^[^;]*?(=>|\{)\s*(r|res|resolve|rej|reject)\([^;]*;?\s*\}?$/;
const REJECTS = /^[^;]*?(=>|\{)\s*(rej|reject)\([^;]*;?\s*\}?$/;

export interface Leftovers {
  /** Undefined once there is nothing to wait for, or else true, or why waiting is no use. */
  check(hasJustTicked: boolean): true | string | undefined;
  noteReply(): void;
}

export function createLeftovers(
  dropped: DroppedWork,
  timers: Timers,
  pendingCalls: () => number,
): Leftovers {
  let lastReplyAt: number | undefined;
  let hasWaitedForTimer = false;

  /** The timer of a time limit is left behind on purpose. Any other may have a write in it. */
  const isWork = ({ callback }: Timer) => {
    const source: string = apply(sourceOf, callback, []);
    return source.length > 500 || !(dropped.hasRaced ? SETTLES : REJECTS).test(source);
  };

  return {
    noteReply() {
      lastReplyAt = undefined;
    },
    check(hasJustTicked) {
      const isPending = dropped.isPending();
      // After a race, the calls that something still awaits are taken for its losers.
      if (pendingCalls() > 0 && (isPending || hasWaitedForTimer || !dropped.hasRaced)) return true;
      const matters = isPending ? () => true : isWork;
      if (!timers.some(matters))
        return isPending
          ? "The script started work that it did not await, and that can never finish"
          : undefined;
      if (!timers.some((timer, inMs) => inMs < MAX_TIMER_WAIT_MS && matters(timer)))
        return "The script returned with a timer that is over a minute from firing. Await it or clear it";
      hasWaitedForTimer ||= !isPending;
      lastReplyAt ??= now();
      const isQuiet = hasJustTicked && now() - lastReplyAt > QUIET_INTERVAL_MS;
      return isQuiet && !timers.some((timer) => timer.repeatMs === undefined && matters(timer))
        ? "The script returned while a setInterval was still running. Stop it with clearInterval"
        : true;
    },
  };
}
