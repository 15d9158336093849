import { distance } from "fastest-levenshtein";

/** Longer text is no mistyped name, and comparing it would take quadratic time. */
const MAX_COMPARED_LENGTH = 200;

/**
 * The candidate that `name` most likely meant, or undefined when none is close. With `maxEdits`,
 * being similar is not enough: `name` must be a typo of the candidate, within that many edits.
 */
export function nearestName(
  name: string,
  candidates: Iterable<string>,
  { maxEdits }: { maxEdits?: number } = {},
): string | undefined {
  const ignored = maxEdits === undefined ? /[^\p{L}\p{N}]/gu : /[\s_-]/g;
  const fold = (text: string) =>
    text.slice(0, MAX_COMPARED_LENGTH).toLowerCase().replace(ignored, "");
  const wanted = fold(name);
  if (wanted === "") return undefined;
  const measure = maxEdits === undefined ? unlikeness : typingEdits;
  let best: string | undefined;
  let bestScore = maxEdits === undefined ? 0.5 : maxEdits + 1;
  for (const candidate of candidates) {
    const score = measure(wanted, fold(candidate));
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

/** Two letters that have changed places, as in `agrs`, are one slip of the fingers. */
function typingEdits(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : edits;
}
