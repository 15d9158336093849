/** Adds up whole numbers by key, then divides: 100 turns cents into money. */
export function totals(
  entries: [key: string, amount: number][],
  divisor = 1,
): Record<string, number> {
  const sums = new Map<string, number>();
  for (const [key, amount] of entries) sums.set(key, (sums.get(key) ?? 0) + amount);
  return Object.fromEntries([...sums].map(([key, total]) => [key, total / divisor]));
}
