import type { Bridge } from "../protocol.js";

const { now: dateNow } = Date;

export interface Timer {
  id: number;
  dueAt: number;
  run(): void;
  repeatMs?: number;
  /** The script's own callback. */
  callback: () => unknown;
}

const MAX_INSERTED = 64;
const latestFirst = (a: Timer, b: Timer) => b.dueAt - a.dueAt || b.id - a.id;

export interface Timers {
  set(timer: Pick<Timer, "run" | "callback">, delayMs: number, repeats?: boolean): number;
  clear(id: unknown): void;
  pending(): number;
  /** Whether any pending timer passes the test, which also gets the time until it is due. */
  some(test: (timer: Timer, inMs: number) => boolean): boolean;
  /** Runs the first timer that is due, and says whether there was one. */
  runDue(): boolean;
  /** Asks the host for a wake-up when the next timer is due. */
  requestWake(): void;
  onWake(isPaused: unknown): void;
}

/** Timers live in the guest, so that however many a script sets, the host holds one. */
export function createTimers(bridge: Bridge): Timers {
  const live = new Map<unknown, Timer>();
  /** Latest first, so that the next one is cheap to take. Cleared timers are dropped on the way. */
  const queue: Timer[] = [];
  const arrivals: Timer[] = [];
  let lastId = 0;
  let requestedFor: number | undefined;
  let pausedAt: number | undefined;
  let pausedMs = 0;
  const now = () => pausedAt ?? dateNow() - pausedMs;

  /** A few new timers are inserted one by one. For many, one sort is cheaper. */
  function mergeArrivals(): void {
    if (arrivals.length > MAX_INSERTED) {
      for (const timer of arrivals) queue.push(timer);
      queue.sort(latestFirst);
    } else for (const timer of arrivals) queue.splice(placeOf(timer), 0, timer);
    arrivals.length = 0;
  }

  function placeOf(timer: Timer): number {
    let [low, high] = [0, queue.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (latestFirst(queue[middle] as Timer, timer) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  function add(timer: Timer): void {
    live.set(timer.id, timer);
    arrivals.push(timer);
  }

  function next(): Timer | undefined {
    mergeArrivals();
    while (queue.length > 0 && !live.has(queue[queue.length - 1]?.id)) queue.pop();
    return queue[queue.length - 1];
  }

  return {
    set({ run, callback }, delayMs, repeats) {
      const delay = delayMs > 0 ? Math.min(delayMs, 2 ** 31 - 1) : 0;
      add({
        id: ++lastId,
        dueAt: now() + delay,
        run,
        callback,
        repeatMs: repeats ? delay : undefined,
      });
      return lastId;
    },
    some(test) {
      for (const timer of live.values()) if (test(timer, timer.dueAt - now())) return true;
      return false;
    },
    clear: (id) => void live.delete(id),
    pending: () => live.size,
    runDue() {
      const timer = live.size > 0 ? next() : undefined;
      if (!timer || timer.dueAt > now()) return false;
      queue.pop();
      if (timer.repeatMs === undefined) live.delete(timer.id);
      else add({ ...timer, dueAt: now() + Math.max(timer.repeatMs, 1) });
      timer.run();
      return true;
    },
    requestWake() {
      const timer = live.size > 0 ? next() : undefined;
      if (!timer || timer.dueAt === requestedFor || pausedAt !== undefined) return;
      requestedFor = timer.dueAt;
      bridge.send(`["wake",${timer.dueAt - now()}]`);
    },
    onWake(isPaused) {
      requestedFor = undefined;
      if (isPaused === true) pausedAt = now();
      else if (isPaused === false && pausedAt !== undefined) {
        pausedMs = dateNow() - pausedAt;
        pausedAt = undefined;
      }
    },
  };
}

/** The timer functions that scripts know. They hand on what a callback throws, and what it returns. */
export function timerGlobals(
  timers: Timers,
  { onError, onResult }: { onError(error: unknown): void; onResult(result: unknown): void },
): object {
  function guarded(callback: unknown, args: unknown[]): Pick<Timer, "run" | "callback"> {
    if (typeof callback !== "function") throw new TypeError("The callback must be a function");
    const run = () => {
      try {
        const result = callback(...args);
        if (result instanceof Promise) onResult(result.catch(onError));
      } catch (error) {
        onError(error);
      }
    };
    return { run, callback: callback as () => unknown };
  }
  return {
    setTimeout: (callback: unknown, delay?: unknown, ...args: unknown[]) =>
      timers.set(guarded(callback, args), Number(delay)),
    setInterval: (callback: unknown, delay?: unknown, ...args: unknown[]) =>
      timers.set(guarded(callback, args), Number(delay), true),
    clearTimeout: timers.clear,
    clearInterval: timers.clear,
    queueMicrotask: (callback: unknown) => void Promise.resolve().then(guarded(callback, []).run),
  };
}
