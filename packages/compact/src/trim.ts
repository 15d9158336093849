import { Dropped, type Reason, type Rule } from "./dropped.js";
import { isRecord, type JsonRecord, MAX_DEPTH } from "./json.js";
import { type KeyRole, roleOf } from "./key-roles.js";
import { isApiLink, isApiRelation, isLink } from "./links.js";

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

interface Place {
  /** The key that holds this object, or the array that it is in. */
  key: string;
  depth: number;
  inList: boolean;
}

const BOOKKEEPING = new Set(["managedFields", "kubectl.kubernetes.io/last-applied-configuration"]);
const MAX_REMEMBERED_KEYS = 10_000;

/** Drops the fields of an API response that tell a model nothing. Never changes its argument. */
export function trim(value: unknown, options: TrimOptions = {}): TrimResult {
  const trimmer = new Trimmer(options);
  const trimmed = trimmer.visit(value, { key: "", depth: 0, inList: false });
  return { value: trimmed, dropped: trimmer.dropped.toString() };
}

class Trimmer {
  readonly dropped = new Dropped();
  readonly #roles = new Map<string, KeyRole>();
  readonly #options: TrimOptions;
  readonly #keep: Set<string>;
  readonly #drop: Set<string>;

  constructor(options: TrimOptions) {
    this.#options = options;
    this.#keep = new Set(options.keep);
    this.#drop = new Set(options.drop);
  }

  visit(value: unknown, place: Place): unknown {
    if (place.depth > MAX_DEPTH) return value;
    if (isRecord(value)) return this.#visitRecord(value, place);
    if (!Array.isArray(value)) return value;
    const inner = { key: place.key, depth: place.depth + 1, inList: true };
    const items = value.map((item) => this.visit(item, inner));
    return items.every((item, index) => item === value[index]) ? value : items;
  }

  #role(key: string): KeyRole {
    const role = this.#roles.get(key) ?? roleOf(key);
    if (this.#roles.size < MAX_REMEMBERED_KEYS) this.#roles.set(key, role);
    return role;
  }

  #visitRecord(record: JsonRecord, place: Place): JsonRecord {
    const keys = Object.keys(record);
    const identified = keys.some((key) => this.#role(key).identity && isPresent(record[key]));
    const reasons = keys.map((key) => this.#reasonToDrop(key, record, place, identified));

    // With nothing else to show, what looks like noise is the answer: `{ total: 0, users: [] }`.
    const hasSubstance = keys.some((key, index) => {
      const { paging, envelope } = this.#role(key);
      return !reasons[index] && (place.inList || !(paging || envelope));
    });

    const entries: [string, unknown][] = [];
    let changed = false;
    for (const [index, key] of keys.entries()) {
      const reason = reasons[index];
      if (reason && (hasSubstance || reason === "drop" || reason === "bookkeeping")) {
        this.dropped.add(reason, key);
        changed = true;
        continue;
      }
      const inner = { key, depth: place.depth + 1, inList: place.inList };
      const untouched = typeof record[key] !== "object" || this.#keep.has(key);
      const value = untouched ? record[key] : this.visit(record[key], inner);
      changed ||= value !== record[key];
      entries.push([key, value]);
    }
    return changed ? Object.fromEntries(entries) : record;
  }

  #reasonToDrop(
    key: string,
    owner: JsonRecord,
    place: Place,
    identified: boolean,
  ): Reason | undefined {
    if (this.#keep.has(key)) return undefined;
    if (this.#drop.has(key)) return "drop";
    const rule = this.#ruleFor(key, owner, place, identified);
    return rule && this.#options[rule] !== false ? rule : undefined;
  }

  #ruleFor(key: string, owner: JsonRecord, place: Place, identified: boolean): Rule | undefined {
    const role = this.#role(key);
    const value = owner[key];
    if (role.paging) return undefined;
    if (!isPresent(value)) {
      // `{ type: "date", date: null }` is a tagged value, and the tag needs its field.
      if ((role.answer && !place.inList) || owner.type === key) return undefined;
      if (value === null) return "nulls";
      return role.emptyIsSetting ? undefined : "empty";
    }
    if (BOOKKEEPING.has(key)) return "bookkeeping";
    if (role.avatar && place.depth > 1 && holdsOnly(value, isLink)) return "avatars";
    if (this.#role(place.key).linkGroup) {
      return isApiRelation(role, value, place.key === "_links") ? "links" : undefined;
    }
    if (!identified) return undefined;
    if (role.linkGroup && isRecord(value)) {
      const isNoise = (member: unknown, name: string) =>
        !this.#keep.has(name) &&
        !this.#role(name).paging &&
        isApiRelation(this.#role(name), member, key === "_links");
      return holdsOnly(value, isNoise) ? "links" : undefined;
    }
    return isApiLink(role, value, owner) ? "links" : undefined;
  }
}

function isPresent(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (!isRecord(value)) return value !== null && value !== "";
  for (const _ in value) return true;
  return false;
}

function holdsOnly(value: unknown, test: (member: unknown, key: string) => boolean): boolean {
  if (!isRecord(value)) return test(value, "");
  return Object.entries(value).every(([key, member]) => test(member, key));
}
