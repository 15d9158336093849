import type { Postings } from "./postings.js";
import type { QueryWord } from "./query.js";

export function rank(
  words: QueryWord[],
  { names }: Postings,
  allowed: (tool: number) => boolean,
): number[] {
  const count = names.length;
  const rarity = (tools: number) => Math.log(1 + (count + 1) / (tools + 0.5));
  const scores = new Float64Array(count);
  const onTopic = new Uint8Array(count);
  const onlyActions = words.every((word) => word.isAction);
  for (const word of words) {
    const best = new Float64Array(count);
    for (const { postings, confidence } of word.readings) {
      for (const { tools, strengths } of postings) {
        const weight =
          (confidence * rarity(Math.max(tools.length, word.literal?.tools.length ?? 0))) /
          postings.length;
        tools.forEach((tool, i) => {
          best[tool] = Math.max(best[tool] ?? 0, weight * (strengths[i] ?? 0));
        });
      }
    }
    best.forEach((score, tool) => {
      scores[tool] = (scores[tool] ?? 0) + score;
      if (score > 0 && (onlyActions || !word.isAction)) onTopic[tool] = 1;
    });
  }
  return [...scores.keys()]
    .filter((tool) => onTopic[tool] && allowed(tool))
    .sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
}
