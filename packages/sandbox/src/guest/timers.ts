import type { Bridge } from "../protocol.js";

const { now } = Date;

interface Timer {
  id: number;
  dueAt: number;
  run(): void;
  repeatMs?: number;
}

export interface Timers {
  set(run: () => void, delayMs: number, repeats?: boolean): number;
  clear(id: unknown): void;
  pending(): boolean;
  /** Runs the first timer that is due, and says whether there was one. */
  runDue(): boolean;
  /** Asks the host for a wake-up when the next timer is due. */
  requestWake(): void;
  onWake(): void;
}

/** Timers live in the guest, so that however many a script sets, the host holds one. */
export function createTimers(bridge: Bridge): Timers {
  const live = new Set<unknown>();
  /** Latest first, so that the next one is cheap to take. Cleared timers are dropped on the way. */
  const queue: Timer[] = [];
  let isSorted = true;
  let lastId = 0;
  let requestedFor: number | undefined;

  function enqueue(timer: Timer): void {
    queue.push(timer);
    isSorted = false;
  }

  function next(): Timer | undefined {
    if (!isSorted) queue.sort((a, b) => b.dueAt - a.dueAt || b.id - a.id);
    isSorted = true;
    while (queue.length > 0 && !live.has(queue[queue.length - 1]?.id)) queue.pop();
    return queue[queue.length - 1];
  }

  return {
    set(run, delayMs, repeats) {
      const delay = delayMs > 0 ? Math.min(delayMs, 2 ** 31 - 1) : 0;
      live.add(++lastId);
      enqueue({ id: lastId, dueAt: now() + delay, run, repeatMs: repeats ? delay : undefined });
      return lastId;
    },
    clear: (id) => void live.delete(id),
    pending: () => live.size > 0,
    runDue() {
      const timer = live.size > 0 ? next() : undefined;
      if (!timer || timer.dueAt > now()) return false;
      queue.pop();
      if (timer.repeatMs === undefined) live.delete(timer.id);
      else enqueue({ ...timer, dueAt: now() + Math.max(timer.repeatMs, 1) });
      timer.run();
      return true;
    },
    requestWake() {
      const timer = live.size > 0 ? next() : undefined;
      if (!timer || timer.dueAt === requestedFor) return;
      requestedFor = timer.dueAt;
      bridge.send(`["wake",${timer.dueAt - now()}]`);
    },
    onWake() {
      requestedFor = undefined;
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
