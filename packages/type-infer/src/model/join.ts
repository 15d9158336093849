import { MAX_FIELDS } from "../names/layout.js";
import { MAX_SUPPORT } from "../names/literals.js";
import {
  ANY,
  MAX_VARIANTS,
  Node,
  SETTLED,
  type TextForm,
  UNTAGGED,
  Variant,
  WIDE,
  widenToAny,
} from "./node.js";
import { addLiteral, widenText } from "./text.js";

/** Whether both sides may have seen the same records. If not, their evidence for a literal union adds up. */
type Records = "overlapping" | "disjoint";

/** Widens `into` to allow all that `from` does. Shares nothing with `from`, and leaves it as it was. */
export function join(into: Node, from: Node, records: Records = "overlapping"): Node {
  if ((into.flags | from.flags) & ANY) {
    widenToAny(into);
    return into;
  }
  into.flags |= from.flags;
  into.repeats |= from.repeats;
  if (from.text && into.text !== "any") joinText(into, from, from.text, records);
  for (const [reader, content] of from.held ?? []) {
    into.held ??= new Map();
    into.held.set(reader, join(into.held.get(reader) ?? new Node(), content, records));
  }
  if (from.items) into.items = join(into.items ?? new Node(), from.items, records);
  if (from.map) into.map = join(into.map ?? new Node(), from.map, records);
  if (from.tuples) {
    into.tuples ??= new Map();
    for (const [length, tuple] of from.tuples) {
      into.tuples.set(length, joinTuple(into.tuples.get(length), tuple, records));
    }
  }
  if (from.variants) {
    into.variants ??= new Map();
    for (const [tag, variant] of from.variants) {
      into.variants.set(tag, joinVariant(into.variants.get(tag), variant, records));
    }
  }
  limitVariants(into);
  return into;
}

function joinTuple(known: Node[] | undefined, from: Node[], records: Records): Node[] {
  return from.map((node, index) => join(known?.[index] ?? new Node(), node, records));
}

function joinText(into: Node, from: Node, form: TextForm, records: Records): void {
  widenText(into, form);
  if (from.json && into.text === "json")
    into.json = join(into.json ?? new Node(), from.json, records);
  if (!from.literals) return;
  for (const value of from.literals.values) addLiteral(into, value);
  if (!into.literals) return;
  const [a, b] = [into.literals.support, from.literals.support];
  into.literals.support = records === "disjoint" ? Math.min(a + b, MAX_SUPPORT) : Math.max(a, b);
}

function joinVariant(known: Variant | undefined, from: Variant, records: Records): Variant {
  const into = known ?? new Variant();
  for (const [name, { node, required }] of from.fields) {
    const field = known?.fields.get(name);
    const joined = join(field?.node ?? new Node(), node, records);
    if (field) field.required &&= required;
    else into.fields.set(name, { node: joined, required: required && !known });
  }
  if (into.fields.size > from.fields.size) {
    for (const [name, field] of into.fields) field.required &&= from.fields.has(name);
  }
  if (from.rest) into.rest = join(into.rest ?? new Node(), from.rest, records);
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
  if (node.flags & WIDE) node.flags &= ~SETTLED;
  if (!node.variants) return;
  if (node.variants.size > MAX_VARIANTS) node.flags |= UNTAGGED;
  if (node.flags & UNTAGGED && (node.variants.size > 1 || !node.variants.has(""))) {
    node.variants = new Map([["", joinVariants([...node.variants.values()], "overlapping")]]);
  }
  for (const { fields } of node.variants.values()) if (fields.size > MAX_FIELDS) node.flags |= WIDE;
  if (node.flags & WIDE) {
    node.flags &= ~(UNTAGGED | SETTLED);
    node.variants = undefined;
  }
}
