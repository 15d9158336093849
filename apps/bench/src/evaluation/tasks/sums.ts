export function sum<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** One figure for each key. Items without a key are left out. */
export function byKey<Item, Figure>(
  items: readonly Item[],
  keyOf: (item: Item) => string | undefined,
  figureOf: (group: Item[]) => Figure,
): Record<string, Figure> {
  const keys = [...new Set(items.flatMap((item) => keyOf(item) ?? []))];
  return Object.fromEntries(
    keys.map((key) => [key, figureOf(items.filter((item) => keyOf(item) === key))]),
  );
}

export const count = (items: readonly unknown[]): number => items.length;

/** The highest first. Throws on a tie that would leave a task with two right answers. */
export function top<Item>(
  items: readonly Item[],
  length: number,
  score: (item: Item) => number,
): Item[] {
  const ranked = items.toSorted((a, b) => score(b) - score(a)).slice(0, length + 1);
  if (new Set(ranked.map(score)).size < ranked.length)
    throw new Error(`The top ${length} hold a tie.`);
  return ranked.slice(0, length);
}

export const minutesBetween = (from: string, to: string): number =>
  (Date.parse(to) - Date.parse(from)) / 60_000;
