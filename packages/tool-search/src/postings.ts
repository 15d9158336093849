import type { ToolText } from "./tool-text.js";
import { splitWords, termOf } from "./words.js";

/** The tools in which a term occurs, and how strongly (0 to 1) it describes each. */
export interface Posting {
  tools: number[];
  strengths: number[];
}

export interface Postings {
  byTerm: Map<string, Posting>;
  /** For each tool, the distinct terms of its name. */
  names: Posting[][];
}

/**
 * How much a word in each field says about a tool, and the number of distinct words past which the
 * field's words count for less. Repeats count for nothing, so stuffing a field only dilutes it.
 */
const FIELDS = [
  { field: "name", weight: 0.8, usualLength: 4 },
  { field: "server", weight: 0.7, usualLength: 4 },
  { field: "title", weight: 0.4, usualLength: 5 },
  { field: "summary", weight: 0.55, usualLength: 9 },
  { field: "details", weight: 0.33, usualLength: 25 },
  { field: "parameters", weight: 0.3, usualLength: 15 },
  { field: "parameterDocs", weight: 0.2, usualLength: 35 },
] as const;

const MAX_FIELD_LENGTH = 2000;

interface Entry extends Posting {
  lastField: number;
}

export function buildPostings(tools: ToolText[]): Postings {
  const byTerm = new Map<string, Entry>();
  // Stemming is most of the cost of a word, and a catalog repeats its words many times.
  const byWord = new Map<string, Entry | null>();
  function entryFor(word: string): Entry | null {
    const term = termOf(word);
    const entry = term ? (byTerm.get(term) ?? { tools: [], strengths: [], lastField: 0 }) : null;
    if (entry) byTerm.set(term, entry);
    byWord.set(word, entry);
    return entry;
  }

  let fieldNumber = 0;
  function distinctEntries(text: string): Entry[] {
    fieldNumber++;
    const entries: Entry[] = [];
    for (const word of splitWords(text.slice(0, MAX_FIELD_LENGTH))) {
      let entry = byWord.get(word);
      if (entry === undefined) entry = entryFor(word);
      if (entry === null || entry.lastField === fieldNumber) continue;
      entry.lastField = fieldNumber;
      entries.push(entry);
    }
    return entries;
  }

  const names: Posting[][] = [];
  tools.forEach((tool, index) => {
    for (const { field, weight, usualLength } of FIELDS) {
      const entries = distinctEntries(tool[field]);
      if (field === "name") names.push(entries);
      const strength = weight * Math.min(1, Math.sqrt(usualLength / entries.length));
      for (const entry of entries) add(entry, index, strength);
    }
  });
  return { byTerm, names };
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
