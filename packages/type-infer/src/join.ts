import { MAX_FIELDS } from "./layout.js";
import { ANY, MAX_VARIANTS, Node, openUp, UNTAGGED, Variant, WIDE } from "./node.js";
import { addLiteral, MAX_SUPPORT, widenText } from "./text.js";

/** Two shapes may have been learned from the same records; two variants never were. */
type Records = "overlapping" | "disjoint";

/** Widens `into` to allow all that `from` does. Shares nothing with `from`, and leaves it as it was. */
export function join(into: Node, from: Node, records: Records = "overlapping"): Node {
  if ((into.flags | from.flags) & ANY) {
    openUp(into);
    return into;
  }
  into.flags |= from.flags;
  joinText(into, from, records);
  into.items = joinOptional(into.items, from.items, records);
  into.map = joinOptional(into.map, from.map, records);
  for (const [length, tuple] of from.tuples ?? []) {
    into.tuples ??= new Map();
    const known = into.tuples.get(length);
    into.tuples.set(
      length,
      tuple.map((node, index) => join(known?.[index] ?? new Node(), node, records)),
    );
  }
  for (const [tag, variant] of from.variants ?? []) {
    into.variants ??= new Map();
    into.variants.set(tag, joinVariant(into.variants.get(tag), variant, records));
  }
  limitVariants(into);
  return into;
}

function joinOptional(into: Node | undefined, from: Node | undefined, records: Records) {
  return from ? join(into ?? new Node(), from, records) : into;
}

function joinText(into: Node, from: Node, records: Records): void {
  if (from.text) widenText(into, from.text);
  if (into.text === "json") into.json = joinOptional(into.json, from.json, records);
  if (!from.literals) return;
  for (const value of from.literals.values) addLiteral(into, value);
  if (!into.literals) return;
  const [a, b] = [into.literals.support, from.literals.support];
  into.literals.support = records === "disjoint" ? Math.min(a + b, MAX_SUPPORT) : Math.max(a, b);
}

function joinVariant(known: Variant | undefined, from: Variant, records: Records): Variant {
  const into = known ?? new Variant();
  for (const [name, field] of into.fields) field.required &&= from.fields.has(name);
  for (const [name, { node, required }] of from.fields) {
    const field = into.fields.get(name) ?? { node: new Node(), required: !known };
    field.required &&= required;
    join(field.node, node, records);
    into.fields.set(name, field);
  }
  into.rest = joinOptional(into.rest, from.rest, records);
  return into;
}

/** One variant that allows what any of the given ones does. */
export function joinVariants(variants: Variant[], records: Records): Variant {
  let joined: Variant | undefined;
  for (const variant of variants) joined = joinVariant(joined, variant, records);
  return joined ?? new Variant();
}

/** Gives up tags, and then fields, when there are too many. */
export function limitVariants(node: Node): void {
  if (!node.variants) return;
  if (node.variants.size > MAX_VARIANTS) node.flags |= UNTAGGED;
  if (node.flags & UNTAGGED && (node.variants.size > 1 || !node.variants.has(""))) {
    node.variants = new Map([["", joinVariants([...node.variants.values()], "overlapping")]]);
  }
  for (const { fields } of node.variants.values()) if (fields.size > MAX_FIELDS) node.flags |= WIDE;
  if (node.flags & WIDE) {
    node.flags &= ~UNTAGGED;
    node.variants = undefined;
  }
}
