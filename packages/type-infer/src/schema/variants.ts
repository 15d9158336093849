// Decides whether the objects seen at one place are printed as a tagged union, one object or a map.
import { joinVariants } from "../model/join.js";
import { BOOLEAN, childrenOf, LIST, type Node, NUMBER, type Variant, WIDE } from "../model/node.js";

export const STRING = 256;
const OBJECT = 512;

/** The JSON kinds at a node, null aside, as bits. */
export function kindsOf(node: Node): number {
  const isObject = node.variants || node.map || node.repeats || node.flags & WIDE;
  return (
    (node.flags & (BOOLEAN | NUMBER | LIST)) |
    (node.tuples ? LIST : 0) |
    (node.text ? STRING : 0) |
    (isObject ? OBJECT : 0)
  );
}

export interface TaggedUnion {
  tagField: string;
  members: { tags: string[]; variant: Variant }[];
}

const onlyVariant = ({ variants }: Node) => (variants?.size === 1 ? variants.get("") : undefined);

/** How many required fields `a` has that `b` never does, or has with another type. */
function ownFields(a: Variant, b: Variant, nested = false): number {
  let own = 0;
  a.fields.forEach(({ node, required }, name) => {
    if (!required) return;
    const other = b.fields.get(name)?.node;
    if (!other || conflict(node, other, nested)) own++;
  });
  return own;
}

/** Looks one object deep, as in `{type, data: {…}}`; differences further in are incidental. */
function conflict(a: Node, b: Node, nested: boolean): boolean {
  const kindsA = kindsOf(a);
  const kindsB = kindsOf(b);
  if (kindsA && kindsB && !(kindsA & kindsB)) return true;
  if (a.items && b.items) return conflict(a.items, b.items, nested);
  const x = nested ? undefined : onlyVariant(a);
  const y = x && onlyVariant(b);
  return x !== undefined && y !== undefined && exclusive(x, y, true);
}

/** Each has a part of its own, and those parts are not small beside what they share. */
function exclusive(a: Variant, b: Variant, nested = false): boolean {
  const ownA = ownFields(a, b, nested);
  const ownB = ownA && ownFields(b, a, nested);
  return ownB > 0 && (ownA + ownB) * 5 >= a.fields.size + b.fields.size;
}

/**
 * A union refuses tags not seen yet, so it is used only where the tag decides much of an object's
 * structure. Otherwise one object with optional fields is both shorter and more often right.
 */
export function taggedUnion(variants: Map<string, Variant>): TaggedUnion | undefined {
  if (variants.size < 2 || variants.has("")) return undefined;
  const groups: { tags: string[]; variants: [Variant, ...Variant[]] }[] = [];
  let tagField = "";
  for (const id of [...variants.keys()].sort()) {
    const [field = "", tag = ""] = id.split("=");
    tagField ||= field;
    if (field !== tagField) return undefined;
    const variant = variants.get(id) as Variant;
    const alike = groups.find(
      ({ variants: [first] }) => !ownFields(variant, first) && !ownFields(first, variant),
    );
    alike?.tags.push(tag);
    alike?.variants.push(variant);
    if (!alike) groups.push({ tags: [tag], variants: [variant] });
  }
  const distinct = groups.filter((a) =>
    groups.some((b) => a !== b && exclusive(a.variants[0], b.variants[0])),
  );
  if (distinct.length * 2 <= groups.length) return undefined;
  const members = groups.map(({ tags, variants }) => ({ tags, variant: merged(variants) }));
  return { tagField, members };
}

export function merged(variants: Variant[]): Variant {
  return variants.length === 1 ? (variants[0] as Variant) : joinVariants(variants, "disjoint");
}

/** So many numeric fields, with none always present, are the keys of a map. */
const MIN_SCATTERED = 24;

const recurses = (node: Node): boolean => node.repeats !== 0 || childrenOf(node).some(recurses);

/** All the values at a place where objects are maps, though some had ordinary words for keys. */
export function mapValuesOf(
  variants: Map<string, Variant>,
  map: Node | undefined,
): Node[] | undefined {
  if (!map && (variants.get("")?.fields.size ?? 0) < MIN_SCATTERED) return undefined;
  const values = map ? [map] : [];
  for (const { fields, rest } of variants.values()) {
    for (const { node, required } of fields.values()) {
      if (required && !map) return undefined;
      values.push(node);
    }
    if (rest) values.push(rest);
  }
  const kinds = kindsOf(values[0] as Node);
  if (values.some((node) => kindsOf(node) & ~kinds)) return undefined;
  if (!map && kinds !== NUMBER) return undefined;
  // A reference counts the records around it, so none of those can become a map.
  return values.some((node) => node !== map && recurses(node)) ? undefined : values;
}
