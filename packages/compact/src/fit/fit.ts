import type { Cut } from "./cut.js";
import { Measurer } from "./measure.js";
import { shrinkValue } from "./shrink.js";

export interface FitOptions {
  /** For `JSON.stringify(value)`, without indentation. At least 8. */
  maxTokens: number;
}

export interface FitResult {
  value: unknown;
  /** Empty if and only if `value` is the one that was given. */
  cut: Cut[];
}

const MIN_TOKENS = 8;
const ATTEMPTS_TO_FILL = 4;
const FULL_ENOUGH = 0.93;

/** Returns `value` itself if it is within the budget, and otherwise a copy cut down to fit. */
export function fit(value: unknown, { maxTokens }: FitOptions): FitResult {
  if (!(maxTokens >= MIN_TOKENS)) {
    throw new RangeError(`maxTokens must be a number of at least ${MIN_TOKENS}, not ${maxTokens}`);
  }
  const measurer = new Measurer();
  if (measurer.tokens(value, maxTokens) <= maxTokens) return { value, cut: [] };

  // Parts do not add up exactly to their whole, so each attempt is measured and corrects the next.
  let best: FitResult | undefined;
  let bestBudget = 0;
  let budget = Math.min(maxTokens, Number.MAX_SAFE_INTEGER);
  for (let attempt = 1; ; attempt++) {
    const cut: Cut[] = [];
    const shrunk = shrinkValue(value, { path: "$", depth: 0, budget }, { measurer, cut });
    const tokens = measurer.tokens(shrunk, maxTokens);
    if (tokens <= maxTokens) {
      best = { value: shrunk, cut };
      bestBudget = budget;
      if (attempt >= ATTEMPTS_TO_FILL || tokens >= maxTokens * FULL_ENOUGH) return best;
      budget *= Math.min(1.5, (0.98 * maxTokens) / tokens);
    } else if (best) {
      if (attempt >= ATTEMPTS_TO_FILL) return best;
      budget = (budget + bestBudget) / 2;
    } else {
      budget *= 1 - Math.min(0.5, 0.02 * 2 ** attempt);
    }
  }
}
