// A field that is dropped looks like any other missing field. So it may go only if that says what it was.
import { isRecord, type JsonRecord } from "../json.js";
import { MAX_EMPTY_NAMES } from "./dropped.js";
import type { Rule } from "./rules.js";

/** How many of an object's members are tried as a model for each later one. */
const MAX_MODELS = 8;

/** Objects that a reader would compare: those at one path, and siblings that look alike. */
export class Peers {
  #count = 0;
  readonly #keyCounts = new Map<string, number>();
  readonly #children = new Map<string, Peers>();

  #twins: Map<string, Peers> | undefined;

  add(keys: readonly string[]): void {
    this.#count++;
    for (const key of keys) this.#keyCounts.set(key, (this.#keyCounts.get(key) ?? 0) + 1);
  }

  allHave(key: string): boolean {
    return this.#keyCounts.get(key) === this.#count;
  }

  /** Those that have the same keys once they are trimmed. */
  thatShow(keys: readonly string[]): Peers {
    const id = keys.toSorted().join("\n");
    this.#twins ??= new Map();
    const twins = this.#twins.get(id) ?? new Peers();
    this.#twins.set(id, twins);
    return twins;
  }

  /** Gives the peers of each member of one object, to be asked in the order of its keys. */
  ofMembers(): (key: string, value: unknown) => Peers {
    const models: { model: JsonRecord; peers: Peers }[] = [];
    return (key, value) => {
      const model: unknown = Array.isArray(value) ? value[0] : value;
      const known = this.#children.get(key);
      const alike = !known && isRecord(model) && models.find((one) => isLike(model, one.model));
      const peers = known ?? (alike ? alike.peers : new Peers());
      this.#children.set(key, peers);
      if (!alike && isRecord(model) && models.length < MAX_MODELS) models.push({ model, peers });
      return peers;
    };
  }
}

function isLike(record: JsonRecord, model: JsonRecord): boolean {
  const keys = Object.keys(record);
  return 2 * keys.filter((key) => Object.hasOwn(model, key)).length >= keys.length;
}

/** What the rules would drop from a whole value, and which of that must stay after all. */
export class Survey {
  /** By key: what its dropped values were, and how many. The note, too, goes by key. */
  readonly #drops = new Map<string, { forms: Set<string>; count: number }>();
  #namedEmpties: Set<string> | undefined;

  add(key: string, rule: Rule, value: unknown): void {
    const drops = this.#drops.get(key) ?? { forms: new Set(), count: 0 };
    this.#drops.set(key, drops);
    drops.forms.add(rule === "empty" ? JSON.stringify(value) : rule);
    drops.count++;
  }

  /** Call it once everything has been added. */
  mustKeep(key: string, rule: Rule, peers: Peers, twins: Peers): boolean {
    // A link is news only where objects of one kind differ in having it, as with a `parent_url`.
    if (rule !== "nulls" && rule !== "empty") return !twins.allHave(key);
    if (!peers.allHave(key) || this.#drops.get(key)?.forms.size !== 1) return true;
    // An empty field that the note had no room to name would pass for a null one.
    this.#namedEmpties ??= new Set(
      [...this.#drops]
        .filter(([, { forms }]) => forms.size === 1 && /^["[{]/.test([...forms].join()))
        .sort(([a, first], [b, second]) => second.count * b.length - first.count * a.length)
        .slice(0, MAX_EMPTY_NAMES)
        .map(([name]) => name),
    );
    return rule === "empty" && !this.#namedEmpties.has(key);
  }
}
