import type { Bridge } from "../protocol.js";

const { now: dateNow } = Date;

interface Timer {
  id: number;
  dueAt: number;
  run(): void;
  repeatMs?: number;
}

const MAX_INSERTED = 64;
const latestFirst = (a: Timer, b: Timer) => b.dueAt - a.dueAt || b.id - a.id;

export interface Timers {
  set(run: () => void, delayMs: number, repeats?: boolean): number;
  clear(id: unknown): void;
  pending(): number;
  /** Runs the first timer that is due, and says whether there was one. */
  runDue(): boolean;
  /** Asks the host for a wake-up when the next timer is due. */
  requestWake(): void;
  onWake(isPaused: unknown): void;
}

/** Timers live in the guest, so that however many a script sets, the host holds one. */
export function createTimers(bridge: Bridge): Timers {
  const live = new Set<unknown>();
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

  function next(): Timer | undefined {
    mergeArrivals();
    while (queue.length > 0 && !live.has(queue[queue.length - 1]?.id)) queue.pop();
    return queue[queue.length - 1];
  }

  return {
    set(run, delayMs, repeats) {
      const delay = delayMs > 0 ? Math.min(delayMs, 2 ** 31 - 1) : 0;
      live.add(++lastId);
      arrivals.push({
        id: lastId,
        dueAt: now() + delay,
        run,
        repeatMs: repeats ? delay : undefined,
      });
      return lastId;
    },
    clear: (id) => void live.delete(id),
    pending: () => live.size,
    runDue() {
      const timer = live.size > 0 ? next() : undefined;
      if (!timer || timer.dueAt > now()) return false;
      queue.pop();
      if (timer.repeatMs === undefined) live.delete(timer.id);
      else arrivals.push({ ...timer, dueAt: now() + Math.max(timer.repeatMs, 1) });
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

/** The timer functions that scripts know. `onError` gets what a callback throws. */
export function timerGlobals(timers: Timers, onError: (error: unknown) => void): object {
  function guarded(callback: unknown, args: unknown[]): () => void {
    if (typeof callback !== "function") throw new TypeError("The callback must be a function");
    return () => {
      try {
        Promise.resolve(callback(...args)).catch(onError);
      } catch (error) {
        onError(error);
      }
    };
  }
  return {
    setTimeout: (callback: unknown, delay?: unknown, ...args: unknown[]) =>
      timers.set(guarded(callback, args), Number(delay)),
    setInterval: (callback: unknown, delay?: unknown, ...args: unknown[]) =>
      timers.set(guarded(callback, args), Number(delay), true),
    clearTimeout: timers.clear,
    clearInterval: timers.clear,
    queueMicrotask: (callback: unknown) => void Promise.resolve().then(guarded(callback, [])),
  };
}
