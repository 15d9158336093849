import type { Posting } from "./inverted-index.js";
import type { QueryWord } from "./query.js";
import { SYNONYM } from "./thesaurus.js";

/** How well (0 to 1) each tool matches a word, by the reading that suits it best. */
export function matchWord({ readings }: QueryWord): Map<number, number> {
  const matches = new Map<number, number>();
  for (const { postings, confidence } of readings) {
    const { tools, strengths } = postings.reduce(intersect);
    tools.forEach((tool, i) => {
      const strength = strengths[i] ?? 0;
      // A weak match that also needs a synonym is discounted further.
      const match =
        confidence * (confidence <= SYNONYM ? strength * Math.sqrt(strength) : strength);
      if (match > (matches.get(tool) ?? 0)) matches.set(tool, match);
    });
  }
  return matches;
}

function intersect(left: Posting, right: Posting): Posting {
  const both: Posting = { tools: [], strengths: [] };
  let at = 0;
  left.tools.forEach((tool, i) => {
    while ((right.tools[at] ?? tool) < tool) at++;
    if (right.tools[at] !== tool) return;
    both.tools.push(tool);
    both.strengths.push(Math.min(left.strengths[i] ?? 0, right.strengths[at] ?? 0));
  });
  return both;
}
