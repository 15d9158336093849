// Tells a failed call with mended arguments from a finished one whose arguments have changed.
// The first may be sent, and the second would be a duplicate.
import { shortHash } from "@x/sdk-names";
import type { Entry } from "../journal/journal.js";

const MAX_FIELDS = 32;

/** A hash for each of the first plain values in the arguments, with its path. */
export function fieldsOf(args: unknown, path = "", fields: string[] = []): string[] {
  if (typeof args !== "object" || args === null)
    fields.push(shortHash(`${path}=${String(args).slice(0, 1000)}`));
  else if (path.length < 200) {
    for (const [key, value] of Object.entries(args))
      if (fields.length < MAX_FIELDS) fieldsOf(value, `${path}.${key}`, fields);
  }
  return fields;
}

/**
 * Whether a call is more like `finished` than like `failed`, going by the values that only one call
 * of the tool had. With `hasReadings`, a tie counts too: when an edit drops a call, the next one gets its random id.
 */
export function isMoreLike(
  fields: readonly string[],
  calls: { failed: Entry; finished: readonly Entry[]; all: readonly Entry[] },
  hasReadings: boolean,
): boolean {
  const owners = fields.flatMap((field) => {
    const having = calls.all.filter((entry) => entry.fields?.includes(field));
    return having.length === 1 ? having : [];
  });
  const score = (entry: Entry) => owners.filter((owner) => owner === entry).length;
  const least = Math.max(1, score(calls.failed) + Number(!hasReadings));
  return calls.finished.some((entry) => score(entry) >= least);
}
