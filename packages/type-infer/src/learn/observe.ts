// Walks JSON values and widens a tree of nodes to allow them. It runs on every result, hence the caches.
import { limitVariants } from "../model/join.js";
import {
  ANY,
  BOOLEAN,
  LIST,
  limitSize,
  MAX_DEPTH,
  MAX_NODES,
  MAX_TUPLE,
  Node,
  NULL,
  NUMBER,
  RECORDS_TO_SETTLE,
  SETTLED,
  UNTAGGED,
  Variant,
  WIDE,
  widenToAny,
} from "../model/node.js";
import { addLiteral, dateForm, embeddedJson, embeddedNumber, widenText } from "../model/text.js";
import { DATA_KEY, type Key, keyOf } from "../names/keys.js";
import { type Layout, layoutOf, MAX_FIELDS, sameNames, tagOf } from "../names/layout.js";
import { hashRecord, isLiteral, MAX_SUPPORT } from "../names/literals.js";
import { isMap } from "./maps.js";
import { type Frame, findRecursion } from "./recursion.js";

const CACHED_LAYOUTS = 24;

let results = 0;

/** Widens `root` to allow JSON values. Returns the number of changes, one at least for each new node. */
export function observe(root: Node, values: readonly unknown[]): number {
  const reader = new Reader(root);
  for (const value of values) reader.read(value);
  return reader.changes;
}

class Reader {
  changes = 0;
  private readonly root: Node;
  private trimAt = 4 * MAX_NODES;
  private result = 0;
  /** Objects that repeat an enclosing one. They wait here, so a long chain needs no deep stack. */
  private readonly waiting: { frame: Frame; object: object; values: unknown[]; level: number }[] =
    [];
  private level = 0;

  constructor(root: Node) {
    this.root = root;
  }

  read(value: unknown): void {
    this.result = ++results;
    this.level = 0;
    this.value(this.root, value, DATA_KEY, "", 0, undefined);
    let checkpoint: object | undefined;
    for (let next = this.waiting.pop(); next; next = this.waiting.pop()) {
      const { frame, object, values, level } = next;
      // Brent's cycle test: compare with the object met at the last power of two.
      if (object === checkpoint && level > 1024) throw new TypeError("The value is circular.");
      if ((level & (level - 1)) === 0) checkpoint = object;
      this.level = level;
      this.record(frame, values);
    }
  }

  /** `holder` is the key directly above the value; `field` is the nearest, through arrays and maps. */
  private value(
    node: Node,
    value: unknown,
    holder: Key,
    field: string,
    depth: number,
    parent: Frame | undefined,
  ): void {
    if (node.flags & ANY) return;
    if (typeof value === "string") {
      if (node.text !== "any") this.text(node, value, field, depth);
    } else if (typeof value === "number") this.flag(node, NUMBER);
    else if (typeof value === "boolean") this.flag(node, BOOLEAN);
    else if (typeof value !== "object" || value === null) this.flag(node, NULL);
    else if (depth >= MAX_DEPTH) {
      widenToAny(node);
      this.changes++;
    } else if (Array.isArray(value)) this.array(node, value, field, depth + 1, parent);
    else this.object(node, value as Record<string, unknown>, holder, field, depth + 1, parent);
  }

  private flag(node: Node, flag: number): void {
    if (node.flags & flag) return;
    node.flags |= flag;
    this.changes++;
  }

  private newNode(): Node {
    this.changes++;
    return new Node();
  }

  /** Keeps memory bounded while reading a value whose parts are all unlike. */
  private trim(): void {
    if (this.changes < this.trimAt) return;
    limitSize(this.root);
    this.trimAt = this.changes + 4 * MAX_NODES;
  }

  private text(node: Node, text: string, field: string, depth: number): void {
    const mayHoldJson = depth < MAX_DEPTH && (node.text ?? "json") === "json";
    let held = mayHoldJson ? (embeddedJson(text) ?? embeddedNumber(text)) : undefined;
    if (typeof held === "number" && (field === "" || keyOf(field).isLabel)) held = undefined;
    if (widenText(node, held === undefined ? dateForm(text) : "json")) this.changes++;
    if (held === undefined) return;
    node.json ??= this.newNode();
    this.value(node.json, held, DATA_KEY, "", depth + 1, undefined);
  }

  private array(
    node: Node,
    items: unknown[],
    field: string,
    depth: number,
    parent: Frame | undefined,
  ): void {
    if (mayBeTuple(items)) {
      node.tuples ??= new Map();
      let tuple = node.tuples.get(items.length);
      if (!tuple) {
        tuple = Array.from(items, () => new Node());
        this.changes += items.length;
        node.tuples.set(items.length, tuple);
        this.trim();
      }
      for (let index = 0; index < items.length; index++) {
        this.value(tuple[index] as Node, items[index], DATA_KEY, field, depth, parent);
      }
      return;
    }
    this.flag(node, LIST);
    if (items.length === 0) return;
    node.items ??= this.newNode();
    this.each(node.items, items, field, depth, parent);
  }

  private each(
    node: Node,
    values: unknown[],
    field: string,
    depth: number,
    parent: Frame | undefined,
  ): void {
    for (let index = 0; index < values.length; index++) {
      this.value(node, values[index], DATA_KEY, field, depth, parent);
    }
  }

  private object(
    node: Node,
    object: Record<string, unknown>,
    holder: Key,
    field: string,
    depth: number,
    parent: Frame | undefined,
  ): void {
    let names = Object.keys(object);
    // V8 keeps large objects as dictionaries, where `Object.values` is slow.
    let values = names.length < 128 ? Object.values(object) : pick(object, names);
    if (values.includes(undefined)) {
      names = definedKeys(object);
      values = pick(object, names);
    }
    const layout = names.length > MAX_FIELDS ? undefined : this.layout(node, names);
    if (!layout || isMap(layout, values, holder)) {
      node.map ??= this.newNode();
      this.each(node.map, values, field, depth, parent);
      return;
    }
    const frame = { field, node, layout, depth, parent };
    const repeated = findRecursion(frame);
    if (!repeated) {
      this.record(frame, values);
      return;
    }
    const { outer, bit } = repeated;
    if (!(node.repeats & bit)) this.changes++;
    node.repeats |= bit;
    // The object is read as if it stood where the enclosing one does.
    frame.field = outer.field;
    frame.node = outer.node;
    frame.depth = outer.depth;
    frame.parent = outer.parent;
    this.waiting.push({ frame, object, values, level: this.level + 1 });
  }

  private layout(node: Node, names: string[]): Layout {
    if (node.layouts) {
      for (const layout of node.layouts) if (sameNames(layout.names, names)) return layout;
    }
    const layout = layoutOf(names);
    node.layouts = cached(node.layouts, layout);
    return layout;
  }

  private record(frame: Frame, values: unknown[]): void {
    const { layout, depth } = frame;
    const nodes = this.fieldNodes(frame.node, layout, values);
    if (nodes.length > 0 && ++frame.node.records === RECORDS_TO_SETTLE)
      this.flag(frame.node, SETTLED);
    let hash: number | undefined;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index] as Node;
      const value = values[index];
      if (typeof value === "string" && node.text === "any") continue;
      const key = layout.keys[index] as Key;
      const categorical = key.categorical && !(layout.postal && key.name === "state");
      if (!(categorical && typeof value === "string" && this.literal(node, value))) {
        this.value(node, value, key, key.name, depth, frame);
      } else if (node.literals && node.literals.support < MAX_SUPPORT) {
        hash ??= hashRecord(values);
        if (node.literals.count(hash, this.result)) this.changes++;
      }
    }
  }

  private literal(node: Node, text: string): boolean {
    if (node.literals?.values.has(text)) return true;
    if (node.flags & ANY || !isLiteral(text)) return false;
    if (addLiteral(node, text)) this.changes++;
    return true;
  }

  /** The node for each key of an object, in the variant that its tag selects. */
  private fieldNodes(node: Node, layout: Layout, values: unknown[]): Node[] {
    if (node.flags & (WIDE | ANY)) return [];
    const tag = node.flags & UNTAGGED ? "" : tagOf(layout, values);
    node.variants ??= new Map();
    const known = node.variants.get(tag);
    if (known?.bindings) {
      for (const bound of known.bindings) if (bound.layout === layout) return bound.nodes;
    }
    const variant = known ?? new Variant();
    const nodes = this.bind(variant, layout, !known);
    node.variants.set(tag, variant);
    limitVariants(node);
    this.trim();
    if (node.variants?.get(tag) !== variant) return this.fieldNodes(node, layout, values);
    variant.bindings = cached(variant.bindings, { layout, nodes });
    return nodes;
  }

  /** Widens a variant to allow an object with these keys. */
  private bind(variant: Variant, { keys, names }: Layout, isFirst: boolean): Node[] {
    const { fields } = variant;
    let missing = 0;
    if (isFirst) this.changes++;
    else for (const field of fields.values()) if (field.required) missing++;
    const nodes = keys.map((key) => {
      if (key === DATA_KEY) {
        variant.rest ??= this.newNode();
        return variant.rest;
      }
      const known = isFirst ? undefined : fields.get(key.name);
      if (known?.required) missing--;
      if (known) return known.node;
      const node = this.newNode();
      fields.set(key.name, { node, required: isFirst });
      return node;
    });
    if (missing > 0) {
      const present = new Set(names);
      for (const [name, field] of fields) field.required &&= present.has(name);
      this.changes++;
    }
    return nodes;
  }
}

const pick = (object: Record<string, unknown>, names: string[]) =>
  names.map((name) => object[name]);

const definedKeys = (object: Record<string, unknown>) =>
  Object.keys(object).filter((name) => object[name] !== undefined);

/** A full cache gives up its newest entry. */
function cached<T>(entries: T[] | undefined, entry: T): T[] {
  if (!entries) return [entry];
  entries[Math.min(entries.length, CACHED_LAYOUTS - 1)] = entry;
  return entries;
}

function mayBeTuple(items: unknown[]): boolean {
  if (items.length < 2 || items.length > MAX_TUPLE) return false;
  const [first] = items;
  for (const item of items) {
    if (item === null || typeof item !== typeof first) return true;
    if (Array.isArray(item) !== Array.isArray(first)) return true;
  }
  return false;
}
