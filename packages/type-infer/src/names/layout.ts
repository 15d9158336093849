import { DATA_KEY, type Key, keyOf } from "./keys.js";
import { isLiteral, isStockLiteral } from "./literals.js";
import { memoize, wordSet } from "./vocabulary.js";

function tagField(name: string, rank: number) {
  // A `type` names a part of the API. A `status` or a `role` may describe a person.
  const admits = name === "status" || name === "role" ? isStockLiteral : isLiteral;
  return { rank, idOf: memoize((value) => (admits(value) ? `${name}=${value}` : "")) };
}

/** Fields that may say which variant an object is, the likeliest first. */
export const TAG_FIELDS = new Map(
  [
    ...wordSet(
      "type __typename kind _type @type $type event_type eventType event action op object role status",
    ),
  ].map((name, rank) => [name, tagField(name, rank)]),
);

/** An object with more keys than this is a map. */
export const MAX_FIELDS = 512;

/** A union of objects larger than this would cost more to learn and to read than it tells. */
const MAX_TAGGED_FIELDS = 24;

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
  let bestRank = names.length > MAX_TAGGED_FIELDS ? 0 : TAG_FIELDS.size;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as Key;
    if (key.grade === "anchor") layout.anchors++;
    else if (key.grade === "doubtful") layout.doubtful++;
    else if (key === DATA_KEY) layout.data++;
    if (key.name === "state") layout.postal = names.some((name) => POSTAL.test(name));
    const rank = key.categorical ? (TAG_FIELDS.get(key.name)?.rank ?? bestRank) : bestRank;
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

/** `field=value` of an object's tag, or `""`. */
export function tagOf({ tag, keys }: Layout, values: unknown[]): string {
  const value = tag < 0 ? undefined : values[tag];
  if (typeof value !== "string") return "";
  return TAG_FIELDS.get((keys[tag] as Key).name)?.idOf(value) ?? "";
}
