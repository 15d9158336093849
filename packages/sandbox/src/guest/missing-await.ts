// Stops a script that uses a promise as if it were its value, which JavaScript would let pass.
import { isEncoding } from "../encode-json.js";
import { defineBuiltIns } from "./define-built-ins.js";

const { apply } = Reflect;
const NativePromise = Promise;
const { toString: sourceOf } = Function.prototype;
const PREDICATE_METHODS = [
  "filter",
  "find",
  "findIndex",
  "findLast",
  "findLastIndex",
  "some",
  "every",
] as const;
/** Looking at each result slows a loop, so a predicate is trusted after this many plain ones. */
const RESULTS_TO_TRUST = 1000;
/** The usual predicate, `(row) => row.a === "x" && row.b > 1`. Comparisons give no promise. */
const COMPARES_ONLY =
  /^(?:\([\w$, ]*\)|[\w$]+) ?=>(?:[\w$. ]+(?:[=!]==?|[<>]=?) ?(?:[\w$.-]+|"[^"\\]*"|'[^'\\]*') ?(?:&&|\|\||$))+$/;

/** `stop` ends the run, so that a `catch` cannot hide the mistake. */
export function guardAgainstMissingAwait(stop: (error: Error) => void): void {
  function refuse(message: string): never {
    const error = new TypeError(message);
    stop(error);
    throw error;
  }

  Object.defineProperty(NativePromise.prototype, Symbol.toPrimitive, {
    value: () =>
      refuse("A promise was used as text or as a number. Put await before the call that gives it"),
    writable: true,
    configurable: true,
  });
  defineBuiltIns(NativePromise.prototype, {
    toString: () => refuse("A promise was used as text. Put await before the call that gives it"),
    toJSON(this: unknown) {
      return isEncoding()
        ? this
        : refuse("JSON.stringify was given a promise. Put await before the call that gives it");
    },
  });

  const results = new Map<string, { count: number }>();
  for (const name of PREDICATE_METHODS) {
    const original = Array.prototype[name];
    defineBuiltIns(Array.prototype, {
      [name](this: unknown, predicate: () => unknown, self: unknown = undefined) {
        if (typeof predicate !== "function") return apply(original, this, [predicate]);
        const source = apply(sourceOf, predicate, []);
        const seen = results.get(source) ?? {
          count: COMPARES_ONLY.test(source) ? RESULTS_TO_TRUST : 0,
        };
        results.set(source, seen);
        if (seen.count >= RESULTS_TO_TRUST) return apply(original, this, [predicate, self]);
        const checked = (value: unknown, index: number, all: unknown) => {
          const result: unknown = apply(predicate, self, [value, index, all]);
          seen.count++;
          if (!(result instanceof NativePromise)) return result;
          return refuse(
            `The predicate of ${name} returned a promise, which always counts as true. Get the answers first, as in: const keep = await Promise.all(rows.map(test)); rows.${name}((_, i) => keep[i])`,
          );
        };
        return apply(original, this, [checked]);
      },
    });
  }
}
