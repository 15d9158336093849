// Walks arguments beside their schema, so that a caller can mend what models often get wrong.
import type { Tool } from "@x/schema-to-dts";
import { FAMILIES, type Family, isObject, ShapeReader, type Type } from "@x/schema-to-dts/shapes";
import { nearest, step } from "../wording.js";

const MAX_DEPTH = 64;
const UNMETERED = { spend() {} };

/** What the schema says of one place in the arguments. */
export interface Slot {
  /** Such as `args.rows[0].id`. */
  path(): string;
  families: readonly Family[];
  /** A declared key that may be left out. */
  isOptional: boolean;
  /** For a key that is not declared: the absent one that it looks like a typo of. */
  meant?: string | undefined;
}

/**
 * Gives `args` with each value replaced by what `change` returns for it, outermost first. A key
 * goes if that is undefined. Parts that do not change are shared with `args`.
 */
export function mapArguments<Args>(
  { inputSchema }: Tool,
  args: Args,
  change: (value: unknown, slot: Slot) => unknown,
): Args {
  const reader = ShapeReader.of(isObject(inputSchema) ? inputSchema : {}, "lenient", UNMETERED);
  const steps: (string | number)[] = [];
  const path = () => `args${steps.map(step).join("")}`;
  const shapeOf = (types: Type[]) =>
    types.length > 0 ? reader.shapeOf(types, UNMETERED) : undefined;

  function visit(
    key: string | number,
    value: unknown,
    types: Type[],
    slot: Pick<Slot, "isOptional" | "meant">,
  ): unknown {
    const { families = FAMILIES, values = [] } = shapeOf(types) ?? {};
    const listed = FAMILIES.filter((family) => values.some((one) => typeof one === family));
    steps.push(key);
    const changed = change(value, { ...slot, path, families: [...families, ...listed] });
    const result = changed === value ? descend(value, types) : changed;
    steps.pop();
    return result;
  }

  function descend(value: unknown, types: Type[]): unknown {
    if (typeof value !== "object" || value === null || steps.length >= MAX_DEPTH) return value;
    const { arrays = [], objects = [] } = shapeOf(types) ?? {};
    if (Array.isArray(value)) {
      const items = value.map((item, index) =>
        visit(
          index,
          item,
          arrays.map(({ prefix, rest }) => prefix[index] ?? rest),
          { isOptional: false },
        ),
      );
      return items.every((item, index) => item === value[index]) ? value : items;
    }
    if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return value;
    let hasChanged = false;
    const entries = Object.entries(value).flatMap(([key, item]) => {
      const declaring = objects.filter(({ properties }) => properties.has(key));
      const isUnknown = declaring.length === 0 && !objects.some(({ rest }) => rest);
      const absent = isUnknown
        ? objects.flatMap(({ properties }) =>
            [...properties.keys()].filter((name) => !(name in value)),
          )
        : [];
      const result = visit(
        key,
        item,
        objects.flatMap(({ properties, rest }) => properties.get(key) ?? rest ?? []),
        {
          isOptional:
            declaring.length > 0 && !declaring.some(({ required }) => required.includes(key)),
          meant: absent.length > 0 ? nearest(key, absent) : undefined,
        },
      );
      hasChanged ||= result !== item;
      return result === undefined ? [] : [[key, result]];
    });
    return hasChanged ? Object.fromEntries(entries) : value;
  }

  return descend(args, [reader.root]) as Args;
}
