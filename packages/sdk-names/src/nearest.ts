import { distance } from "fastest-levenshtein";

/** Longer text is no mistyped name, and comparing it would take quadratic time. */
const MAX_COMPARED_LENGTH = 200;

/** The candidate that `name` most likely meant, or undefined when none is close. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = fold(name);
  if (wanted === "") return undefined;
  let best: string | undefined;
  let bestScore = 0.5;
  for (const candidate of candidates) {
    const score = unlikeness(wanted, fold(candidate));
    if (score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** 0 for the same name, 1 for nothing in common. */
function unlikeness(a: string, b: string): number {
  const edits = distance(a, b) / Math.max(a.length, b.length);
  // `amount` for `amountUsd`, or `customers` for `listCustomers`, is a near miss at any length.
  const contained = Math.min(a.length, b.length) >= 3 && (a.includes(b) || b.includes(a));
  return contained ? edits * 0.49 : edits;
}

function fold(name: string): string {
  return name
    .slice(0, MAX_COMPARED_LENGTH)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}
