import type { Layout } from "../names/layout.js";
import type { Literals } from "../names/literals.js";

export const NULL = 1;
export const BOOLEAN = 2;
export const NUMBER = 4;
/** An array that is no tuple. */
export const LIST = 8;
/** Too many tags were seen to keep variants apart. */
export const UNTAGGED = 16;
/** Too many field names were seen to keep any. */
export const WIDE = 32;
/** Past the depth or size limit: anything at all. */
export const ANY = 64;
/** Enough objects were seen to trust that a field which all of them had is always there. */
export const SETTLED = 128;
/** Always a list, although one element comes bare and none as null. */
export const SPREAD = 1024;

export const MAX_DEPTH = 32;
export const MAX_NODES = 20_000;
export const MAX_VARIANTS = 32;
export const MAX_TUPLE = 8;
export const RECORDS_TO_SETTLE = 30;
export const MAX_REPEAT_DISTANCE = 8;

/** What all strings at one place have been. Two different forms make `any`. */
export type TextForm = "any" | "date" | "date-time" | "json" | "literal";

export const READERS = ["json", "csv", "table", "yaml", "xml", "toon", "lines"] as const;
export type Reader = (typeof READERS)[number];

/**
 * Everything seen at one place in the data. A node only ever widens, and saves no totals, so the
 * order of samples and their repetition make no difference.
 */
export class Node {
  flags = 0;
  text: TextForm | undefined = undefined;
  literals: Literals | undefined = undefined;
  /** What strings of the form `json` hold. */
  json: Node | undefined = undefined;
  /** What other strings hold, by the reader that gets it out of them. */
  held: Map<Reader, Node> | undefined = undefined;
  items: Node | undefined = undefined;
  /** Short arrays of mixed kinds, by length. */
  tuples: Map<number, Node[]> | undefined = undefined;
  /** Objects with named fields, by `field=value` of their tag; `""` for those without one. */
  variants: Map<string, Variant> | undefined = undefined;
  /** Objects of the same type as an enclosing one. Bit n stands for the one n + 1 records out. */
  repeats = 0;
  /** The values of objects keyed by data. */
  map: Node | undefined = undefined;
  /** How many objects this process has seen here, until the node is settled. It is not saved. */
  records = 0;
  /** A cache of the key lists met here. */
  layouts: Layout[] | undefined = undefined;
}

export interface Field {
  node: Node;
  required: boolean;
}

export class Variant {
  fields = new Map<string, Field>();
  /** The values of data keys that stand among the fields. */
  rest: Node | undefined = undefined;
  /** A cache of the node for each key, for key lists that this variant already allows. */
  bindings: { layout: Layout; nodes: Node[] }[] | undefined = undefined;
}

export function childrenOf(node: Node, children: Node[] = []): Node[] {
  if (node.json) children.push(node.json);
  if (node.held) children.push(...node.held.values());
  if (node.items) children.push(node.items);
  if (node.map) children.push(node.map);
  if (node.tuples) for (const tuple of node.tuples.values()) children.push(...tuple);
  if (node.variants) {
    for (const variant of node.variants.values()) {
      if (variant.rest) children.push(variant.rest);
      for (const field of variant.fields.values()) children.push(field.node);
    }
  }
  return children;
}

export function widenToAny(node: Node): void {
  Object.assign(node, new Node(), { flags: ANY });
}

/** Widens the deepest levels to any value, until the rest is within the limits. */
export function limitSize(root: Node): void {
  let level = [root];
  for (let size = 1; level.length > 0; ) {
    const next: Node[] = [];
    for (const node of level) childrenOf(node, next);
    size += next.length;
    if (size > MAX_NODES) {
      for (const node of level) if (childrenOf(node).length > 0) widenToAny(node);
      return;
    }
    level = next;
  }
}
