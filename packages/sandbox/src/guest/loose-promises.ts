// The built-ins that leave promises behind with nobody waiting for them.
import { defineBuiltIns } from "./define-built-ins.js";

const { apply } = Reflect;
const AsyncFunction = (async () => {}).constructor;

export function noticeRaces(onRace: () => void): void {
  for (const name of ["race", "any"] as const) {
    const original: (values: Iterable<unknown>) => unknown = Promise[name];
    defineBuiltIns(Promise, {
      [name](this: unknown, values: Iterable<unknown>) {
        onRace();
        return original.call(this, values);
      },
    });
  }
}

export function noticeAsyncForEach(watch: (promise: unknown) => void): void {
  for (const { prototype } of [Array, Map, Set]) {
    const original = prototype.forEach;
    defineBuiltIns(prototype, {
      forEach(this: unknown, visit: () => unknown, self: unknown = undefined) {
        const watched =
          visit instanceof AsyncFunction
            ? (...args: unknown[]) => watch(apply(visit, self, args))
            : visit;
        apply(original, this, [watched, self]);
      },
    });
  }
}
