import type { InvertedIndex, Posting } from "./inverted-index.js";
import { matchWord } from "./match.js";
import type { Query } from "./query.js";

const ROLE_WEIGHTS = { action: 0.75, topic: 1, value: 0.7 };
/** Below 1, so that matching two words fairly beats matching one perfectly. */
const SATURATION = 0.7;
/** How much more a tool scores when the query accounts for the whole of its name. */
const NAME_BONUS = 0.3;
const READ_ONLY_BONUS = 1.15;
const DEPRECATED_PENALTY = 0.8;
/** Keeps a server of one or two tools from being "all about" whatever they mention. */
const SERVER_SMOOTHING = 3;

/** A search is a miss unless some tool scores this share of a perfect match. */
const MIN_COVERAGE = 0.18;
const MIN_COVERAGE_OF_UNKNOWN_OBJECT = 0.28;
/** No tool matches all of a long request, so a perfect match is one of its weightiest words. */
const WORDS_IN_PERFECT_MATCH = 4;
const MIN_SHARE_OF_BEST = 0.55;

/** The indexes of the relevant tools among those allowed, best first. */
export function rank(
  query: Query,
  catalog: InvertedIndex,
  allowed: (tool: number) => boolean,
): number[] {
  const { scores, serverScores, onTopic, perfect } = scoreWords(query, catalog);
  const candidates = [...onTopic].filter(allowed);
  const needed = perfect * (query.objectIsUnknown ? MIN_COVERAGE_OF_UNKNOWN_OBJECT : MIN_COVERAGE);
  if (!candidates.some((tool) => (scores[tool] ?? 0) >= needed)) return [];

  const asked = new Map<Posting, number>();
  for (const { postings, confidence } of query.words.flatMap((word) => word.readings)) {
    for (const term of postings) asked.set(term, Math.max(confidence, asked.get(term) ?? 0));
  }
  let best = 0;
  for (const index of candidates) {
    const tool = catalog.tools[index];
    if (!tool) continue;
    let score = (scores[index] ?? 0) + (serverScores[tool.serverIndex] ?? 0);
    score *= 1 + NAME_BONUS * shareAsked(tool.nameTerms, asked, catalog);
    if (query.asksToRead && tool.readOnly) score *= READ_ONLY_BONUS;
    if (tool.deprecated) score *= DEPRECATED_PENALTY;
    scores[index] = score;
    best = Math.max(best, score);
  }
  return candidates
    .filter((tool) => (scores[tool] ?? 0) >= best * MIN_SHARE_OF_BEST)
    .sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0) || a - b);
}

function scoreWords({ words }: Query, catalog: InvertedIndex) {
  const scores = new Float64Array(catalog.tools.length);
  // A word that is all over one server's tools points to that server, even for a tool without it.
  const serverScores = new Float64Array(catalog.serverSizes.length);
  const onTopic = new Set<number>();
  const hasTopic = words.some((word) => word.role !== "action");
  const weights: number[] = [];
  for (const word of words) {
    const matches = matchWord(word);
    let frequency = 0;
    for (const match of matches.values()) frequency += match;
    const weight = ROLE_WEIGHTS[word.role] * rarity(frequency, catalog);
    if (matches.size > 0 || word.role !== "value") weights.push(weight);
    matches.forEach((match, tool) => {
      scores[tool] = (scores[tool] ?? 0) + weight * match ** SATURATION;
      if (hasTopic && word.role === "action") return;
      onTopic.add(tool);
      const server = catalog.tools[tool]?.serverIndex ?? 0;
      const size = (catalog.serverSizes[server] ?? 0) + SERVER_SMOOTHING;
      serverScores[server] = (serverScores[server] ?? 0) + (weight * match) / size;
    });
  }
  const perfect = weights
    .sort((a, b) => b - a)
    .slice(0, WORDS_IN_PERFECT_MATCH)
    .reduce((sum, weight) => sum + weight, 0);
  return { scores, serverScores, onTopic, perfect };
}

/** Inverse document frequency, smoothed so that it means something in a catalog of three tools. */
function rarity(frequency: number, { tools }: InvertedIndex): number {
  return Math.log(1 + (tools.length + 10) / (frequency + 2));
}

function shareAsked(terms: Posting[], asked: Map<Posting, number>, catalog: InvertedIndex): number {
  let total = 0;
  let covered = 0;
  for (const term of terms) {
    const weight = rarity(term.tools.length, catalog);
    total += weight;
    covered += weight * (asked.get(term) ?? 0);
  }
  return covered && covered / total;
}
