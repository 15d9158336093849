export interface Random {
  /** A whole number from `min` to `max`, both included. */
  between(min: number, max: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

/** The same sequence for the same seed, on every machine. */
export function seededRandom(seed: number): Random {
  let state = seed;
  const between = (min: number, max: number) => {
    // A linear congruential step. Scaling keeps the high bits, which are the good ones.
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return min + Math.floor((state / 2 ** 32) * (max - min + 1));
  };
  return {
    between,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
  };
}
