import type { Key } from "../names/keys.js";
import { isObject, type Layout, sameNames, TAG_FIELDS } from "../names/layout.js";

/** An object with this many one-word keys, all holding numbers or all lists, counts the words of a text. */
const MIN_TALLY = 32;

const kindOf = (value: unknown) => (Array.isArray(value) ? "array" : typeof value);

/** The one kind of all values but nulls, if they share one. */
function sharedKind(values: unknown[]): string | undefined {
  let shared = "null";
  for (const value of values) {
    if (value === null) continue;
    if (shared === "null") shared = kindOf(value);
    else if (shared !== kindOf(value)) return undefined;
  }
  return shared;
}

/** Whether keys name their values, as in `{jo: {age}, bo: {age}}` or `{jo: {login: "jo"}}`. */
function namesItsEntries({ keys }: Layout, values: unknown[]): boolean {
  let previous: string[] | undefined;
  let alike = 1;
  for (const [index, key] of keys.entries()) {
    const value = values[index];
    if (key.grade !== "doubtful" || !isObject(value)) continue;
    const names = Object.keys(value);
    if (names.some((name) => value[name] === key.name && !TAG_FIELDS.has(name))) return true;
    if (previous && names.length > 0 && sameNames(previous, names)) alike++;
    previous = names;
  }
  return alike > 1 && alike * 2 >= keys.length;
}

function isTally({ keys, anchors }: Layout, values: unknown[]): boolean {
  if (anchors * 4 > keys.length) return false;
  const kind = sharedKind(values);
  return (
    (kind === "number" || kind === "array") &&
    keys.every((key) => key.singleWord || key.grade === "data")
  );
}

/**
 * Whether an object is keyed by data. It is decided for each object by itself, before any key is
 * kept: waiting for more samples would mean storing the keys meanwhile.
 */
export function isMap(layout: Layout, values: unknown[], holder: Key): boolean {
  const { anchors, doubtful, data } = layout;
  const size = values.length;
  const suspect = doubtful + data;
  if (size >= MIN_TALLY && isTally(layout, values)) return true;
  if (size === 0 || (suspect === 0 && !holder.introducesMap)) return false;
  if (suspect === size && (data > 0 || values.every((value) => typeof value === "object"))) {
    return true;
  }
  const kind = anchors > 0 && data * 2 <= size ? undefined : sharedKind(values);
  if (kind === undefined) return doubtful * 2 >= size && namesItsEntries(layout, values);
  if (suspect * 2 >= size) return true;
  // `users: {total: 5, active: 3}` counts its holder's members rather than naming them.
  return holder.introducesMap && (kind !== "number" || suspect > 0);
}
