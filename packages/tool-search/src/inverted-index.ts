import type { ToolText } from "./tool-text.js";
import { splitTokens, termOf, wordsOfToken } from "./words.js";

/** The tools in which a term occurs, in order, and how strongly (0 to 1) it describes each. */
export interface Posting {
  tools: number[];
  strengths: number[];
}

export interface IndexedTool extends Pick<ToolText, "server" | "name" | "readOnly" | "deprecated"> {
  serverIndex: number;
  nameTerms: Posting[];
}

export interface InvertedIndex {
  tools: IndexedTool[];
  serverSizes: number[];
  byTerm: Map<string, Posting>;
  /** Every word as it was written, in lower case. */
  termByWord: Map<string, string>;
}

/**
 * How much a word in each field says about a tool, and the number of distinct words past which the
 * field's words count for less, by the power `dilution`.
 * Repeats count for nothing, so stuffing a field only dilutes it.
 */
const FIELDS = [
  { field: "name", weight: 0.72, usualLength: 5, dilution: 1 },
  { field: "server", weight: 0.6, usualLength: 4, dilution: 1 },
  { field: "title", weight: 0.4, usualLength: 5, dilution: 1 },
  { field: "summary", weight: 0.62, usualLength: 9, dilution: 0.5 },
  { field: "details", weight: 0.42, usualLength: 25, dilution: 0.5 },
  { field: "parameters", weight: 0.3, usualLength: 15, dilution: 0.5 },
  { field: "parameterDocs", weight: 0.2, usualLength: 35, dilution: 0.5 },
] as const;

const MAX_FIELD_LENGTH = 2000;

interface Entry extends Posting {
  /** The last field in which the term was met, which saves keeping a set for each field. */
  lastField: number;
}

export function buildInvertedIndex(texts: Iterable<ToolText>): InvertedIndex {
  const byTerm = new Map<string, Entry>();
  const termByWord = new Map<string, string>();
  // Splitting and stemming are most of the cost of a token, and a catalog repeats its tokens.
  const byToken = new Map<string, Entry[]>();
  function entriesOf(token: string): Entry[] {
    const words = wordsOfToken(token);
    // `JavaScript` and `GitHub` are one word as well as two.
    if (words.length === 2 && /^[A-Z]/.test(token)) words.push(token);
    const entries: Entry[] = [];
    for (const word of words) {
      const lower = word.toLowerCase();
      const term = termByWord.get(lower) ?? termOf(lower);
      if (!term) continue;
      termByWord.set(lower, term);
      const entry = byTerm.get(term) ?? { tools: [], strengths: [], lastField: 0 };
      byTerm.set(term, entry);
      entries.push(entry);
    }
    byToken.set(token, entries);
    return entries;
  }

  let fieldNumber = 0;
  function distinctEntries(text: string): Entry[] {
    fieldNumber++;
    const distinct: Entry[] = [];
    for (const token of splitTokens(text.slice(0, MAX_FIELD_LENGTH))) {
      for (const entry of byToken.get(token) ?? entriesOf(token)) {
        if (entry.lastField !== fieldNumber) distinct.push(entry);
        entry.lastField = fieldNumber;
      }
    }
    return distinct;
  }

  const tools: IndexedTool[] = [];
  const serverSizes: number[] = [];
  for (const text of texts) {
    let nameTerms: Entry[] = [];
    for (const { field, weight, usualLength, dilution } of FIELDS) {
      const entries = distinctEntries(text[field]);
      if (field === "name") nameTerms = entries;
      const strength = weight * Math.min(1, usualLength / entries.length) ** dilution;
      for (const entry of entries) add(entry, tools.length, strength);
    }
    const { server, name, readOnly, deprecated } = text;
    if (tools.at(-1)?.server !== server) serverSizes.push(0);
    const serverIndex = serverSizes.length - 1;
    serverSizes[serverIndex] = (serverSizes[serverIndex] ?? 0) + 1;
    tools.push({ server, name, readOnly, deprecated, serverIndex, nameTerms });
  }
  return { tools, serverSizes, byTerm, termByWord };
}

function add({ tools, strengths }: Posting, tool: number, strength: number): void {
  const last = tools.length - 1;
  if (last >= 0 && tools[last] === tool) {
    // Fields combine as independent evidence.
    strengths[last] = 1 - (1 - (strengths[last] ?? 0)) * (1 - strength);
  } else {
    tools.push(tool);
    strengths.push(strength);
  }
}
