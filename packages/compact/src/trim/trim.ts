import { isRecord, type JsonRecord, MAX_DEPTH } from "../json.js";
import { Dropped } from "./dropped.js";
import { createRoleCache } from "./key-roles.js";
import { noiseIn, type Place, type Rule, type RuleContext } from "./rules.js";

/** Each rule is on unless set to false. */
export interface TrimOptions extends Partial<Record<Rule, boolean>> {
  /** Keys whose values stay exactly as they are, at any depth. Wins over `drop`. */
  keep?: readonly string[];
  /** Keys to drop, at any depth. */
  drop?: readonly string[];
}

export interface TrimResult {
  value: unknown;
  /** One line for the model. Empty if and only if `value` is the one that was given. */
  dropped: string;
}

interface Context extends RuleContext {
  options: TrimOptions;
  drop: Set<string>;
  dropped: Dropped;
}

/** Drops the fields of an API response that tell a model nothing. Never changes its argument. */
export function trim(value: unknown, options: TrimOptions = {}): TrimResult {
  const context: Context = {
    options,
    keep: new Set(options.keep),
    drop: new Set(options.drop),
    roleOf: createRoleCache(),
    dropped: new Dropped(),
  };
  const trimmed = trimValue(value, { key: undefined, depth: 0, inList: false }, context);
  return { value: trimmed, dropped: context.dropped.toString() };
}

function trimValue(value: unknown, place: Place, context: Context): unknown {
  if (place.depth > MAX_DEPTH) return value;
  if (isRecord(value)) return trimRecord(value, place, context);
  if (!Array.isArray(value)) return value;
  const inner = { key: undefined, depth: place.depth + 1, inList: true };
  const items = value.map((item) => trimValue(item, inner, context));
  return items.every((item, index) => Object.is(item, value[index])) ? value : items;
}

function trimRecord(record: JsonRecord, place: Place, context: Context): JsonRecord {
  const { keep, drop, options, roleOf, dropped } = context;
  const keys = Object.keys(record);
  const reasons = noiseIn(record, keys, place, context).map((rule, index) => {
    const key = keys[index] ?? "";
    if (keep.has(key)) return undefined;
    return drop.has(key) ? "drop" : rule && options[rule] !== false ? rule : undefined;
  });

  // With nothing else to show, what looks like noise is the answer: `{ user: null }`, or the list
  // in `{ total: 0, users: [] }`.
  const left = keys.filter((_, index) => !reasons[index]);
  const isBareEnvelope =
    !place.inList && left.every((key) => roleOf(key).paging || roleOf(key).envelope);

  const entries: [string, unknown][] = [];
  let changed = false;
  for (const [index, key] of keys.entries()) {
    const reason = reasons[index];
    let value = record[key];
    const isAnswer =
      left.length === 0 || (isBareEnvelope && reason === "empty" && Array.isArray(value));
    if (reason === "drop" || (reason && !isAnswer)) {
      dropped.add(reason, key);
      changed = true;
      continue;
    }
    if (typeof value === "object" && !keep.has(key)) {
      const inner = { key, depth: place.depth + 1, inList: place.inList };
      value = trimValue(value, inner, roleOf(key).paging ? withoutRules(context) : context);
      changed ||= value !== record[key];
    }
    entries.push([key, value]);
  }
  return changed ? Object.fromEntries(entries) : record;
}

/** A cursor may be an object, to be sent back as it came. Only the operator's `drop` reaches in. */
function withoutRules(context: Context): Context {
  const options = { nulls: false, empty: false, links: false, avatars: false, bookkeeping: false };
  return { ...context, options };
}
