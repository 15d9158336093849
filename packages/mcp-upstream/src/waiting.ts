import { cancelled } from "./errors.js";

/** Waits for `work` to settle, but no longer than `ms`. */
export function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(done, ms);
    work.then(done, done);
  });
}

/** Stops waiting when `signal` aborts. The work goes on, since others may be waiting for it too. */
export function untilAborted<T>(
  signal: AbortSignal | undefined,
  work: Promise<T>,
  failure: () => unknown = () => cancelled(signal, false),
): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const stopWatching = onAbort(signal, () => reject(failure()));
    work.then(resolve, reject).finally(stopWatching);
    if (signal.aborted) reject(failure());
  });
}

const watchers = new WeakMap<AbortSignal, Set<() => void>>();

/** One listener for each signal, however many calls share it: Node warns from the eleventh on. */
export function onAbort(signal: AbortSignal, action: () => void): () => void {
  const actions = watchers.get(signal) ?? new Set();
  if (!watchers.has(signal)) {
    watchers.set(signal, actions);
    signal.addEventListener("abort", () => {
      for (const each of actions) each();
    });
  }
  actions.add(action);
  return () => void actions.delete(action);
}
