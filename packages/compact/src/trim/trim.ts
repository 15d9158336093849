import { isRecord, type JsonRecord, MAX_DEPTH } from "../json.js";
import { Dropped, type Reason } from "./dropped.js";
import { createRoleCache } from "./key-roles.js";
import { noiseIn, type Place, type Rule, type RuleContext } from "./rules.js";
import { Peers, Survey } from "./survey.js";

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
  survey: Survey;
  dropped: Dropped;
}

/** Gives a value's trimmed form, once the whole survey is in. Undefined for one that stays as it is. */
type Plan = (() => unknown) | undefined;

/** Drops the fields of an API response that tell a model nothing. Never changes its argument. */
export function trim(value: unknown, options: TrimOptions = {}): TrimResult {
  const context: Context = {
    options,
    keep: new Set(options.keep),
    drop: new Set(options.drop),
    roleOf: createRoleCache(),
    survey: new Survey(),
    dropped: new Dropped(),
  };
  const plan = planValue(value, { key: undefined, depth: 0, inList: false }, new Peers(), context);
  const trimmed = plan ? plan() : value;
  return { value: trimmed, dropped: context.dropped.toString() };
}

function planValue(value: unknown, place: Place, peers: Peers, context: Context): Plan {
  if (place.depth > MAX_DEPTH) return undefined;
  if (isRecord(value)) return planRecord(value, place, peers, context);
  if (!Array.isArray(value)) return undefined;
  const inner = { key: undefined, depth: place.depth + 1, inList: true };
  const plans = value.map((item) => planValue(item, inner, peers, context));
  if (!plans.some(Boolean)) return undefined;
  return () => {
    const items = plans.map((plan, index) => (plan ? plan() : value[index]));
    return items.every((item, index) => Object.is(item, value[index])) ? value : items;
  };
}

function planRecord(record: JsonRecord, place: Place, peers: Peers, context: Context): Plan {
  const { keep, roleOf, survey, dropped } = context;
  const keys = Object.keys(record);
  const reasons = reasonsToDrop(record, keys, place, context);
  const peersOf = peers.ofMembers();
  const twins = peers.thatShow(keys.filter((_, index) => !reasons[index]));
  peers.add(keys);
  twins.add(keys);
  const plans = keys.map((key, index) => {
    const [reason, value] = [reasons[index], record[key]];
    if (reason && reason !== "drop") survey.add(key, reason, value);
    if (reason || typeof value !== "object" || keep.has(key)) return undefined;
    const inner = { key, depth: place.depth + 1, inList: place.inList };
    const rules = roleOf(key).paging ? withoutRules(context) : context;
    return planValue(value, inner, peersOf(key, value), rules);
  });
  if (!reasons.some(Boolean) && !plans.some(Boolean)) return undefined;

  return () => {
    const entries: [string, unknown][] = [];
    for (const [index, key] of keys.entries()) {
      const [reason, plan] = [reasons[index], plans[index]];
      if (reason === "drop" || (reason && !survey.mustKeep(key, reason, peers, twins)))
        dropped.add(reason, key);
      else entries.push([key, plan ? plan() : record[key]]);
    }
    const isSame =
      entries.length === keys.length &&
      entries.every(([key, value]) => Object.is(value, record[key]));
    return isSame ? record : Object.fromEntries(entries);
  };
}

/** For each of `keys`, why that field would go if `record` stood alone. */
function reasonsToDrop(
  record: JsonRecord,
  keys: string[],
  place: Place,
  context: Context,
): (Reason | undefined)[] {
  const { keep, drop, options, roleOf } = context;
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
  return reasons.map((reason, index) => {
    const isAnswer =
      left.length === 0 ||
      (isBareEnvelope && reason === "empty" && Array.isArray(record[keys[index] ?? ""]));
    return isAnswer && reason !== "drop" ? undefined : reason;
  });
}

/** A cursor may be an object, to be sent back as it came. Only the operator's `drop` reaches in. */
function withoutRules(context: Context): Context {
  const options = { nulls: false, empty: false, links: false, avatars: false, bookkeeping: false };
  return { ...context, options };
}
