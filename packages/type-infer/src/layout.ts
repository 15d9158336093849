import { DATA_KEY, type Key, keyOf } from "./keys.js";

/** Fields that may say which variant an object is, the likeliest first. */
export const TAG_KEYS = [
  ...["type", "__typename", "kind", "_type", "@type", "$type", "_tag", "event_type", "eventType"],
  ...["event", "action", "op", "object", "role", "status"],
];
const TAG_RANKS = new Map(TAG_KEYS.map((name, rank) => [name, rank]));

/** An object with more keys than this is a map. */
export const MAX_FIELDS = 512;

/** What follows from an object's keys alone; worked out once for all objects that share them. */
export interface Layout {
  names: string[];
  keys: Key[];
  /** Position of the tag field, or -1. */
  tag: number;
  anchors: number;
  doubtful: number;
  data: number;
  /** Looks like a postal address, where `state` is a place. */
  postal: boolean;
}

const POSTAL = /^(?:city|town|street|zip|post(?:al)?_?code|country)/i;

export function layoutOf(names: string[]): Layout {
  const keys = names.map(keyOf);
  const layout = { names, keys, tag: -1, anchors: 0, doubtful: 0, data: 0, postal: false };
  let bestRank = TAG_KEYS.length;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as Key;
    if (key.grade === "anchor") layout.anchors++;
    else if (key.grade === "doubtful") layout.doubtful++;
    else if (key === DATA_KEY) layout.data++;
    if (key.name === "state") layout.postal = names.some((name) => POSTAL.test(name));
    const rank = TAG_RANKS.get(key.name) ?? bestRank;
    if (rank < bestRank) [layout.tag, bestRank] = [index, rank];
  }
  return layout;
}

export function sameNames(a: string[], b: string[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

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

/** Doubtful keys over like objects (`{total, ann: {age}, jo: {age}}`), or one that its value repeats. */
function namesItsEntries({ keys }: Layout, values: unknown[]): boolean {
  let previous: string[] | undefined;
  let alike = 1;
  for (const [index, key] of keys.entries()) {
    const value = values[index];
    if (key.grade !== "doubtful" || !isObject(value)) continue;
    if (Object.entries(value).some(([name, held]) => held === key.name && !TAG_RANKS.has(name))) {
      return true;
    }
    const names = Object.keys(value);
    if (previous && names.length > 0 && sameNames(previous, names)) alike++;
    previous = names;
  }
  return alike > 1 && alike * 2 >= keys.length;
}

/**
 * Whether an object is keyed by data. It is decided for each object by itself, before any key is
 * kept: waiting for more samples would mean storing the keys meanwhile.
 */
export function isMap(layout: Layout, values: unknown[], holder: Key): boolean {
  const { anchors, doubtful, data } = layout;
  const size = values.length;
  if (size === 0 || (doubtful + data === 0 && !holder.introducesMap)) return false;
  if (data > 0 && anchors === 0 && doubtful + data === size) return true;
  if (anchors > 0 && data * 2 <= size)
    return doubtful > 1 && size < doubtful * 2 && namesItsEntries(layout, values);
  const kind = sharedKind(values);
  if (kind === undefined)
    return doubtful > 0 && size <= doubtful * 4 && namesItsEntries(layout, values);
  if ((doubtful + data) * 2 >= size) return true;
  // `users: {total: 5, active: 3}` counts its holder's members rather than naming them.
  return holder.introducesMap && (kind !== "number" || doubtful + data > 0);
}
