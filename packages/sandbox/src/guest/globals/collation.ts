import { ask } from "./ask.js";

export type Compare = (a: unknown, b: unknown) => number;

/** Roughly the bytes that one collation may hold on to, counting this much for each entry. */
const MAX_WEIGHT = 3_000_000;
const ENTRY_WEIGHT = 64;
const MIN_MISSES = 32;
const MAX_COLLATIONS = 8;

const collations = new Map<string, Compare>();

/** Throws if the spec is invalid. */
export function collationFor(spec: string): Compare {
  let compare = collations.get(spec);
  if (!compare) {
    ask("checkSpec", spec);
    if (collations.size === MAX_COLLATIONS) collations.clear();
    compare = createCollation(spec);
    collations.set(spec, compare);
  }
  return compare;
}

/**
 * A sort compares each string many times, and a round trip for each would take most of a script's
 * time. So now and then the platform ranks all strings seen so far, and ranks are compared here.
 */
function createCollation(spec: string): Compare {
  /** Undefined for a string that has been seen but not ranked. */
  const ranks = new Map<unknown, number | undefined>();
  let weight = 0;
  let misses = 0;

  function see(string: string): void {
    if (ranks.has(string)) return;
    ranks.set(string, undefined);
    weight += string.length + ENTRY_WEIGHT;
  }

  function compareUnranked(a: string, b: string): number {
    see(a);
    see(b);
    if (weight > MAX_WEIGHT) {
      ranks.clear();
      weight = misses = 0;
    } else if (++misses > MIN_MISSES + weight / (4 * ENTRY_WEIGHT)) {
      // Only once the round trips since the last ranking have cost about what this one will.
      const strings = [...ranks.keys()];
      const found = ask("rank", spec, strings);
      for (let i = 0; i < strings.length; i++) ranks.set(strings[i], found[i]);
      misses = 0;
    }
    return ask("compare", spec, a, b);
  }

  return (a, b) => {
    const first = typeof a === "string" ? a : `${a}`;
    const second = typeof b === "string" ? b : `${b}`;
    const x = ranks.get(first);
    const y = ranks.get(second);
    if (x === undefined || y === undefined) return compareUnranked(first, second);
    return x < y ? -1 : x > y ? 1 : 0;
  };
}
