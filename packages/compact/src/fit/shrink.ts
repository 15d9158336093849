import { isRecord, type JsonRecord } from "../json.js";
import {
  accessor,
  type Context,
  ELLIPSIS,
  marker,
  markerTokens,
  replaceWhole,
  type Slot,
  shrinkString,
} from "./cut.js";

/** A member of an array or object, on its way to the output. */
interface Part {
  key: string | number;
  value: unknown;
  /** Tokens for the key and the punctuation. */
  overhead: number;
}

/** Below this depth a value that is too large is replaced whole, which bounds time and stack. */
const MAX_OPENED_DEPTH = 40;
/** This many members share a budget even when it is tight. */
const FEW = 8;
/** A share smaller than this shows too little of a large value to be worth giving. */
const USEFUL_SHARE = 64;
/** Enough for a flag, a count or a marker. */
const SMALL = 20;
/** In characters. A longer string is content, not a label. */
const LONG_TEXT = 200;

/** Cuts a value that is too large down to about `slot.budget` tokens. */
export function shrinkValue(value: unknown, slot: Slot, context: Context): unknown {
  if (typeof value === "string") return shrinkString(value, slot, context);
  if (Array.isArray(value)) return shrinkArray(value, slot, context);
  if (isRecord(value)) return shrinkRecord(value, slot, context);
  return slot.depth === 0 ? shrinkString(String(value), slot, context) : value;
}

function shrinkArray(items: unknown[], slot: Slot, context: Context): unknown {
  const room = slot.budget - markerTokens(items.length, "items") - 1;
  if (room < 0 || slot.depth > MAX_OPENED_DEPTH) {
    return replaceWhole(items.length, "items", slot, context);
  }
  const partAt = (key: number) => ({ key, value: items[key], overhead: 0.5 });
  const kept = takeLeading(items.length, partAt, { ...slot, budget: room }, context).map(
    (part) => part.value,
  );
  const omitted = items.length - kept.length;
  if (omitted === 0) return kept;
  context.cut.push({ path: slot.path, unit: "items", kept: kept.length, omitted });
  return [...kept, marker(omitted, "items")];
}

function shrinkRecord(record: JsonRecord, slot: Slot, context: Context): unknown {
  const keys = context.measurer.keys(record);
  const markerRoom = markerTokens(keys.length, "keys") + 4;
  if (slot.budget < markerRoom || slot.depth > MAX_OPENED_DEPTH) {
    return replaceWhole(keys.length, "keys", slot, context);
  }
  const partOf = (key: string): Part => ({
    key,
    value: record[key],
    overhead: context.measurer.tokens(key, slot.budget),
  });

  // Each field costs at least three tokens, so a wider object cannot keep them all.
  const all = keys.length * 3 <= slot.budget ? keys.map(partOf) : undefined;
  const shared = all && share(all, { ...slot, budget: slot.budget - 1 }, context);
  if (shared) return Object.fromEntries(shared.map(({ key, value }) => [key, value]));

  const kept = new Map<string | number, unknown>();
  let room = slot.budget - markerRoom;
  for (const { key, value, overhead } of summaryKeys(record, keys, room).map(partOf)) {
    const tokens = overhead + context.measurer.tokens(value, USEFUL_SHARE);
    if (tokens > room) continue;
    kept.set(key, value);
    room -= tokens;
  }
  // A key too long to show must not hold back those after it.
  const rest = keys.filter((key) => !kept.has(key) && key.length <= room);
  const partAt = (index: number) => partOf(rest[index] ?? "");
  for (const part of takeLeading(rest.length, partAt, { ...slot, budget: room }, context)) {
    kept.set(part.key, part.value);
  }

  const entries = keys.filter((key) => kept.has(key)).map((key) => [key, kept.get(key)]);
  const omitted = keys.length - kept.size;
  if (omitted > 0) {
    let markerKey = ELLIPSIS;
    while (kept.has(markerKey)) markerKey += ELLIPSIS;
    entries.push([markerKey, marker(omitted, "keys")]);
    context.cut.push({ path: slot.path, unit: "keys", kept: kept.size, omitted });
  }
  return Object.fromEntries(entries);
}

/**
 * The keys of a wide object that are likely to hold a total or a cursor rather than one more entry:
 * those whose type of value is rare in it, and the first and last two.
 */
function summaryKeys(record: JsonRecord, keys: string[], budget: number): string[] {
  const few = Math.max(FEW, budget / SMALL);
  const byType = new Map<string, string[]>();
  for (const key of keys) {
    const value = record[key];
    const type = typeof value === "string" && value.length > LONG_TEXT ? "text" : typeof value;
    const group = byType.get(type) ?? [];
    byType.set(type, group);
    if (group.length <= few) group.push(key);
  }
  const rare = [...byType.values()].filter((group) => group.length <= few);
  rare.sort((a, b) => a.length - b.length);
  return [...new Set([...rare.flat(), ...keys.slice(0, 2), ...keys.slice(-2)])];
}

/** Takes leading members whole. Where a very large one is in the way, the next few share the rest. */
function takeLeading(
  count: number,
  partAt: (index: number) => Part,
  slot: Slot,
  context: Context,
): Part[] {
  const taken: Part[] = [];
  let room = slot.budget;
  while (taken.length < count) {
    const part = partAt(taken.length);
    const tokens = context.measurer.tokens(part.value, slot.budget);
    if (tokens + part.overhead <= room) {
      taken.push(part);
      room -= tokens + part.overhead;
      continue;
    }
    if (tokens <= slot.budget && room < slot.budget / 2) break;
    const sharers = Math.min(FEW, count - taken.length, Math.ceil(room / (2 * USEFUL_SHARE)));
    const next = Array.from({ length: sharers }, (_, i) => partAt(taken.length + i));
    return taken.concat(share(next, { ...slot, budget: room }, context) ?? []);
  }
  return taken;
}

/**
 * Keeps every part: small ones whole, and large ones cut to equal shares of what is left.
 * Returns undefined, having cut nothing, if the shares would be too small.
 */
function share(parts: Part[], slot: Slot, context: Context): Part[] | undefined {
  const { measurer } = context;
  let room = parts.reduce((left, part) => left - part.overhead, slot.budget);
  let large = parts;
  // What a small part leaves of its share raises the others', which may let more through whole.
  for (let tried = 0; large.length > 0 && room > 0; ) {
    const limit = Math.max(SMALL, room / large.length);
    if (limit <= tried * 1.05) break;
    tried = limit;
    large = large.filter((part) => {
      const tokens = measurer.tokens(part.value, limit);
      if (tokens <= limit) room -= tokens;
      return tokens > limit;
    });
  }
  if (room <= 0 || room < large.length * (large.length > FEW ? USEFUL_SHARE : 4)) return undefined;

  for (const [index, part] of large.entries()) {
    const budget = room / (large.length - index);
    if (measurer.tokens(part.value, budget) > budget) {
      const inner = { path: slot.path + accessor(part.key), depth: slot.depth + 1, budget };
      part.value = shrinkValue(part.value, inner, context);
    }
    room -= Math.min(budget, measurer.tokens(part.value, budget));
  }
  return parts;
}
