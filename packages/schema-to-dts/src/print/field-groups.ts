import type { Field, ObjectType, Type } from "../types/type.js";
import type { TypeTable } from "../types/type-table.js";

/** An object written as `GroupA & GroupB & {fields}`. */
export interface Layout {
  readonly groups: (readonly Field[])[];
  fields: readonly Field[];
}

/** Rough costs in tokens. A declaration counts for more than its length, as a reader must look it up. */
const FIELD_COST = 3;
const REFERENCE_COST = 2;
const DECLARATION_COST = 16;
const CHARACTERS_PER_TOKEN = 5;
/** Past this many steps for each field written, the remaining fields stay where they are. */
const STEPS_PER_FIELD = 200;

/**
 * Finds sets of fields that many objects have in common, such as `owner` and `repo`, so that they
 * are said once. Greedy: the commonest field gathers the companions that add to the saving.
 */
export function findFieldGroups(
  table: TypeTable,
  objects: readonly ObjectType[],
): Map<Type, Layout> {
  /** By field id, the objects that still spell the field out. */
  const holdersOf = new Array<Layout[] | undefined>(table.size);
  const seeds: Field[] = [];
  let steps = 0;
  const layouts = objects.map(({ fields }): Layout => {
    const layout = { groups: [], fields };
    steps += fields.length * STEPS_PER_FIELD;
    for (const field of fields) {
      const holders = holdersOf[field.id];
      if (!holders) holdersOf[field.id] = [layout];
      else if (holders.push(layout) === 2) seeds.push(field);
    }
    return layout;
  });
  const holders = (field: Field) => holdersOf[field.id] as Layout[];
  const tally = new Uint32Array(table.size);

  /** The other fields of `layouts` that occur in at least two of them, commonest first. */
  function companions(seed: Field, layouts: Layout[]): Field[] {
    const found: Field[] = [];
    for (const { fields } of layouts) {
      steps -= fields.length;
      for (const field of fields) {
        if (++(tally[field.id] as number) === 2 && field !== seed) found.push(field);
      }
    }
    found.sort((a, b) => (tally[b.id] as number) - (tally[a.id] as number));
    for (const { fields } of layouts) for (const { id } of fields) tally[id] = 0;
    return found;
  }

  /** Moves the best group around `seed` out of its objects, if any is worth it. */
  function extractGroup(seed: Field): boolean {
    const members = new Set([seed]);
    let sharing = new Set(holders(seed));
    let cost = costOf(seed);
    let best = Number.NEGATIVE_INFINITY;
    companions(seed, holders(seed)).forEach((other) => {
      steps -= holders(other).length;
      const both = holders(other).filter(sharing.has, sharing);
      const saving = (both.length - 1) * (cost + costOf(other)) - both.length * REFERENCE_COST;
      if (saving <= best) return;
      members.add(other);
      if (both.length < sharing.size) sharing = new Set(both);
      cost += costOf(other);
      best = saving;
    });
    if (best <= DECLARATION_COST) return false;

    let group: Field[] | undefined;
    sharing.forEach((layout) => {
      group ??= layout.fields.filter(members.has, members);
      layout.groups.push(group);
      layout.fields = layout.fields.filter((field) => !members.has(field));
    });
    members.forEach((field) => {
      holdersOf[field.id] = holders(field).filter((layout) => !sharing.has(layout));
    });
    return true;
  }

  seeds.sort((a, b) => holders(b).length - holders(a).length);
  seeds.forEach((seed) => {
    while (steps > 0 && holders(seed).length > 1 && extractGroup(seed));
  });

  const grouped = new Map<Type, Layout>();
  layouts.forEach((layout, i) => {
    if (layout.groups.length > 0) grouped.set(objects[i] as ObjectType, layout);
  });
  return grouped;
}

/** A large type that repeats gets a name anyway, so it counts as a name. */
function costOf({ name, type }: Field): number {
  return FIELD_COST + name.length / CHARACTERS_PER_TOKEN + (type.kind === "keyword" ? 0 : 2);
}
