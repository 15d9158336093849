// Decides when the strings of a field such as `status` become a union, and which may be saved.
import { isCommonWord, memoize, wordSet, wordsOf } from "./vocabulary.js";

export const MAX_LITERALS = 12;
/** A union needs this many different records for each of its members, and for three at least. */
const SUPPORT_PER_LITERAL = 10;
const MIN_SUPPORT = 3 * SUPPORT_PER_LITERAL;
export const MAX_SUPPORT = MAX_LITERALS * SUPPORT_PER_LITERAL;
/** Support grows in steps, so that most results leave a shape as it was. */
const SUPPORT_STEP = 5;

/** The values seen in a categorical field, and the evidence that they are all there are. */
export class Literals {
  readonly values = new Set<string>();
  /** How many different records have held one of the values. */
  support = 0;
  /** Hashes of those records. A hash can give away what it was made from, so none is ever saved. */
  private readonly records = new Set<number>();
  /** The result being read, and how often it has held one of the values. */
  private result = 0;
  private occurrences = 0;

  get proven(): boolean {
    return this.common && this.support >= this.values.size * SUPPORT_PER_LITERAL;
  }

  /** Whether the values may be written down: they describe many records, or could be anyone's. */
  get mayBeSaved(): boolean {
    return this.common || [...this.values].every(isStockLiteral);
  }

  private get common(): boolean {
    return this.values.size > 1 && this.support >= MIN_SUPPORT;
  }

  /** Counts a record of result number `result` as evidence. Returns whether the support grew. */
  count(recordHash: number, result: number): boolean {
    this.occurrences = this.result === result ? this.occurrences + 1 : 1;
    this.result = result;
    const count = Math.max(this.records.add(recordHash).size, this.occurrences);
    if (count < this.support + SUPPORT_STEP) return false;
    this.support = Math.min(count, MAX_SUPPORT);
    return true;
  }
}

/** Tells records apart by their first few numbers and the ends of their first few strings. */
export function hashRecord(values: unknown[]): number {
  let hash = 0;
  for (let at = Math.min(values.length, 16) - 1; at >= 0; at--) {
    const value = values[at];
    if (typeof value === "number") hash = (Math.imul(hash, 31) + value) | 0;
    if (typeof value !== "string") continue;
    for (let index = Math.max(0, value.length - 3); index < value.length; index++) {
      hash = (Math.imul(hash, 31) + value.charCodeAt(index)) | 0;
    }
  }
  // Small enough for V8 to keep unboxed.
  return hash >> 2;
}

const TOKEN = /^[A-Za-z]+(?:[_.-][A-Za-z]+){0,3}(?:_?\d)?$/;

/** Whether a value is a few common words, written as an identifier. Nothing else is ever kept. */
export const isLiteral = memoize((text) => {
  if (text.length > 40 || !TOKEN.test(text)) return false;
  const words = wordsOf(text);
  return words.length <= 4 && words.every(isCommonWord);
});

/** The words of which most APIs' states, levels and plans are made. */
const STOCK = wordSet(`
  accepted active admin all annual approved archived assigned assistant auto available backlog basic
  blocked bronze bug business cancelled canceled churned closed complete completed confirmed created
  critical custom daily day debug declined default delete deleted delivered denied dev development
  disabled done down draft due editor enabled enterprise err error eur expired external fail failed
  failure false fatal feature finished free fulfilled gbp get gold guest healthy high hold idle in
  inactive incomplete info internal invalid invited large locked low major manual medium member merged
  minor month monthly new no none normal not off offline ok on online open opened other overdue owner
  paid partial pass passed past paused pending platinum plus post premium private pro processing prod
  production progress public published put queued read ready refunded rejected resolved returned review
  running scheduled sent shipped silver skipped small staging standard started starter stopped
  submitted succeeded success suspended system task team test todo tool trial trialing true unknown
  unpaid up updated urgent usd user valid verified viewer void waiting warn warning week weekly write
  year yearly yes
`);

/** A literal so usual that a single sighting of it says nothing about anybody. */
export function isStockLiteral(text: string): boolean {
  return isLiteral(text) && wordsOf(text).every((word) => word.length === 1 || STOCK.has(word));
}
