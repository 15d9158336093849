import type { Field, ObjectType, Type } from "./type.js";
import type { TypeTable } from "./type-table.js";

/** An object written as `GroupA & GroupB & {fields}`. */
export interface Layout {
  readonly groups: (readonly Field[])[];
  fields: readonly Field[];
}

/** Rough costs in tokens. A group must save more than its declaration to be worth a look-up. */
const FIELD_COST = 3;
const REFERENCE_COST = 2;
const DECLARATION_COST = 16;
const CHARACTERS_PER_TOKEN = 5;
/** Past this many steps for each field written, the remaining fields stay where they are. */
const STEPS_PER_FIELD = 200;

/** A field, and the objects that still spell it out. */
interface Shared {
  readonly field: Field;
  readonly cost: number;
  holders: Holder[];
  /** Scratch: how many of the objects under study have the field. */
  together: number;
}

interface Holder {
  readonly object: ObjectType;
  readonly shared: Set<Shared>;
  readonly groups: (readonly Field[])[];
}

/**
 * Finds sets of fields that many objects have in common, such as `owner` and `repo`, so that they
 * are said once. Greedy: the field that costs most in all gathers the companions that add to the saving.
 */
export function findFieldGroups(
  table: TypeTable,
  objects: readonly ObjectType[],
): Map<Type, Layout> {
  const counts = new Uint32Array(table.size);
  let steps = 0;
  for (const { fields } of objects) {
    steps += fields.length * STEPS_PER_FIELD;
    for (let i = 0; i < fields.length; i++) (counts[(fields[i] as Field).id] as number)++;
  }
  const byField = new Map<Field, Shared>();
  const holders: Holder[] = [];
  for (const object of objects) {
    const repeated = object.fields.filter((field) => (counts[field.id] as number) > 1);
    if (repeated.length < 2) continue;
    const holder: Holder = { object, shared: new Set(), groups: [] };
    holders.push(holder);
    for (let i = 0; i < repeated.length; i++) {
      const field = repeated[i] as Field;
      let shared = byField.get(field);
      if (!shared) {
        shared = { field, cost: costOf(field), holders: [], together: 0 };
        byField.set(field, shared);
      }
      shared.holders.push(holder);
      holder.shared.add(shared);
    }
  }

  const seeds = [...byField.values()].sort((a, b) => b.holders.length - a.holders.length);
  for (const seed of seeds) {
    while (steps > 0) {
      seed.holders = seed.holders.filter((holder) => holder.shared.has(seed));
      if (seed.holders.length < 2) break;
      for (const holder of seed.holders) steps -= holder.shared.size;
      if (!extractGroup(seed)) break;
    }
  }

  const layouts = new Map<Type, Layout>();
  for (const { object, groups } of holders) {
    if (groups.length === 0) continue;
    const moved = new Set(groups.flat());
    layouts.set(object, { groups, fields: object.fields.filter((field) => !moved.has(field)) });
  }
  return layouts;
}

/** Moves the best group around `seed` out of its holders, if any is worth it. */
function extractGroup(seed: Shared): boolean {
  const companions: Shared[] = [];
  for (const holder of seed.holders) {
    holder.shared.forEach((other) => {
      if (other !== seed && other.together++ === 0) companions.push(other);
    });
  }
  const candidates = companions.filter((other) => other.together > 1);
  candidates.sort((a, b) => b.together - a.together);
  for (const other of companions) other.together = 0;

  const members = new Set([seed]);
  let { holders, cost } = seed;
  let best = Number.NEGATIVE_INFINITY;
  for (const other of candidates) {
    const both = holders.filter((holder) => holder.shared.has(other));
    const saving = (both.length - 1) * (cost + other.cost) - both.length * REFERENCE_COST;
    if (saving <= best) continue;
    members.add(other);
    holders = both;
    cost += other.cost;
    best = saving;
  }
  const [first] = holders;
  if (!first || best <= DECLARATION_COST) return false;

  const group = [...first.shared].filter((each) => members.has(each)).map((each) => each.field);
  for (const holder of holders) {
    holder.groups.push(group);
    members.forEach((member) => void holder.shared.delete(member));
  }
  return true;
}

/** A large type that repeats gets a name anyway, so only a small one counts in full. */
function costOf({ name, type }: Field): number {
  const typeCost = type.kind === "keyword" ? 0 : 2;
  return FIELD_COST + name.length / CHARACTERS_PER_TOKEN + typeCost;
}
