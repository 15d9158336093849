import { joinVariants } from "./join.js";
import { BOOLEAN, LIST, type Node, NUMBER, RECURSIVE, type Variant, WIDE } from "./node.js";

const STRING = 256;
const OBJECT = 512;

/** The JSON kinds at a node, null aside, as bits. */
export function kindsOf(node: Node): number {
  const isObject = node.variants || node.map || node.flags & (RECURSIVE | WIDE);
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

/** The required fields that `a` has and `b` never does, or has with another type. */
function ownFields(a: Variant, b: Variant): number {
  let own = 0;
  for (const [name, { node, required }] of a.fields) {
    const other = b.fields.get(name)?.node;
    if (required && (!other || conflict(node, other))) own++;
  }
  return own;
}

function conflict(a: Node, b: Node): boolean {
  const [kindsA, kindsB] = [kindsOf(a), kindsOf(b)];
  if (kindsA && kindsB && !(kindsA & kindsB)) return true;
  if (a.items && b.items) return conflict(a.items, b.items);
  const [x, y] = [onlyVariant(a), onlyVariant(b)];
  return x !== undefined && y !== undefined && exclusive(x, y);
}

/** Each has a part of its own, and those parts are not small beside what they share. */
function exclusive(a: Variant, b: Variant): boolean {
  const ownA = ownFields(a, b);
  const ownB = ownA && ownFields(b, a);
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
      ({ variants: [first] }) => ownFields(first, variant) + ownFields(variant, first) === 0,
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
