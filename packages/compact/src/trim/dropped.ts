import type { Rule } from "./rules.js";

export type Reason = Rule | "drop";

const LABELS: Record<Reason, string> = {
  nulls: "null",
  empty: "empty",
  links: "API links",
  avatars: "avatars",
  bookkeeping: "bookkeeping",
  drop: "by configuration",
};

const MAX_NAME_LENGTH = 40;
/** No more are dropped, so the note names every empty field. */
export const MAX_EMPTY_NAMES = 12;
const MAX_NAMES: Partial<Record<Reason, number>> = { links: 2, empty: MAX_EMPTY_NAMES };

/** Counts dropped fields, and says in one line what they were. */
export class Dropped {
  readonly #reasons = new Map<Reason, { count: number; keys: Set<string> }>();

  add(reason: Reason, key: string): void {
    const entry = this.#reasons.get(reason) ?? { count: 0, keys: new Set() };
    this.#reasons.set(reason, entry);
    entry.count++;
    entry.keys.add(key);
  }

  toString(): string {
    const parts = Object.entries(LABELS).flatMap(([reason, label]) => {
      const entry = this.#reasons.get(reason as Reason);
      if (!entry) return [];
      // A model can use the names of null or empty fields, but has little use for those of links.
      const shown = [...entry.keys].slice(0, MAX_NAMES[reason as Reason] ?? 8).map(quote);
      if (entry.keys.size > shown.length) shown.push("…");
      return `${entry.count} ${label} (${shown.join(", ")})`;
    });
    return parts.length > 0 ? `Dropped fields: ${parts.join("; ")}.` : "";
  }
}

/** Keys are untrusted text: all but plain names are shortened and quoted. */
function quote(key: string): string {
  if (key.length <= MAX_NAME_LENGTH && /^[\w@$./-]+$/.test(key)) return key;
  return JSON.stringify(key.length > MAX_NAME_LENGTH ? `${key.slice(0, MAX_NAME_LENGTH)}…` : key);
}
