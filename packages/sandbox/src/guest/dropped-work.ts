// Finds the promises that a script starts and never looks at. No engine reports those to us.
import { defineBuiltIns } from "./define-built-ins.js";

const { apply, setPrototypeOf } = Reflect;
const NativePromise = Promise;
const { then } = Promise.prototype;
const AsyncFunction = (async () => {}).constructor;

export interface DroppedWork {
  /** Notices from now on whether the script awaits `promise` or gives it a handler. */
  track(promise: Promise<unknown>): void;
  noteSettled(promise: Promise<unknown>, failure?: { error: unknown }): void;
  /** Tracks a value that the script seems to have dropped, if it is a promise, and its outcome. */
  watch(value: unknown): void;
  /** Whether a promise that the script has not looked at is still pending. */
  isPending(): boolean;
  /** The first rejection that the script has not looked at. */
  failure(): { error: unknown } | undefined;
  /** The script has used `Promise.race` or `Promise.any`, and so may have left work behind on purpose. */
  hasRaced: boolean;
}

export function createDroppedWork(): DroppedWork {
  const pending = new Set<unknown>();
  const failures = new Map<unknown, { error: unknown }>();

  // `await`, `then` and `Promise.all` all begin by reading a promise's constructor.
  const tracked: object = Object.create(NativePromise.prototype, {
    constructor: {
      get() {
        if (!pending.delete(this)) failures.delete(this);
        return NativePromise;
      },
    },
  });

  const work: DroppedWork = {
    hasRaced: false,
    track(promise) {
      if (setPrototypeOf(promise, tracked)) pending.add(promise);
    },
    noteSettled(promise, failure) {
      if (pending.delete(promise) && failure) failures.set(promise, failure);
    },
    watch(value) {
      if (!(value instanceof NativePromise) || Object.getPrototypeOf(value) === tracked) return;
      apply(then, value, [
        () => work.noteSettled(value),
        (error: unknown) => work.noteSettled(value, { error }),
      ]);
      work.track(value);
    },
    isPending: () => pending.size > 0,
    failure: () => (failures.size > 0 ? failures.values().next().value : undefined),
  };

  for (const name of ["race", "any"] as const) {
    const original: (values: Iterable<unknown>) => unknown = Promise[name];
    defineBuiltIns(Promise, {
      [name](this: unknown, values: Iterable<unknown>) {
        work.hasRaced = true;
        return original.call(this, values);
      },
    });
  }
  const loops = [
    [Array, "forEach"],
    [Array, "map"],
    [Map, "forEach"],
    [Set, "forEach"],
  ] as const;
  for (const [{ prototype }, name] of loops) {
    const original = (prototype as unknown[])[name];
    defineBuiltIns(prototype, {
      [name](this: unknown, visit: () => unknown, self: unknown = undefined) {
        if (!(visit instanceof AsyncFunction)) return apply(original, this, [visit, self]);
        const watched = (...args: unknown[]) => {
          const promise = apply(visit, self, args);
          work.watch(promise);
          return promise;
        };
        return apply(original, this, [watched]);
      },
    });
  }
  return work;
}
