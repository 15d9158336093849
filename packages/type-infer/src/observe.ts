import { limitVariants } from "./join.js";
import { DATA_KEY, type Key } from "./keys.js";
import { isMap, type Layout, layoutOf, MAX_FIELDS, sameNames } from "./layout.js";
import {
  ANY,
  BOOLEAN,
  LIST,
  MAX_DEPTH,
  MAX_TUPLE,
  Node,
  NULL,
  NUMBER,
  openUp,
  RECURSIVE,
  UNTAGGED,
  Variant,
  WIDE,
} from "./node.js";
import { addLiteral, addSupport, dateForm, heldJson, isLiteral, widenText } from "./text.js";

const CACHED_LAYOUTS = 8;

/** An object being read, the field it was found under, and the objects around it. */
interface Frame {
  field: string;
  node: Node;
  layout: Layout;
  depth: number;
  parent: Frame | undefined;
}

let results = 0;

/** Widens `root` to allow a JSON value. Returns the number of changes: 0 if it taught nothing. */
export function observe(root: Node, value: unknown): number {
  const reader = new Reader();
  reader.read(root, value);
  return reader.changes;
}

class Reader {
  changes = 0;
  private readonly result = ++results;
  /** Objects that repeat an enclosing one. They wait here, so a long chain needs no deep stack. */
  private readonly repeats: { object: object; like: Frame; level: number }[] = [];
  private level = 0;

  read(root: Node, value: unknown): void {
    this.value(root, value, DATA_KEY, "", 0, undefined);
    let checkpoint: object | undefined;
    for (let next = this.repeats.pop(); next; next = this.repeats.pop()) {
      const { object, like, level } = next;
      // Brent's cycle test: compare with the object met at the last power of two.
      if (object === checkpoint && level > 1024) throw new TypeError("The value is circular.");
      if ((level & (level - 1)) === 0) checkpoint = object;
      this.level = level;
      const layout = this.layout(like.node, Object.keys(object));
      this.record({ ...like, layout }, Object.values(object));
    }
  }

  /** `holder` is the key directly above the value; `field` is the nearest one, through arrays and maps. */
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
      if (node.text !== "any") this.text(node, value, depth);
    } else if (typeof value === "number") this.flag(node, NUMBER);
    else if (typeof value === "boolean") this.flag(node, BOOLEAN);
    else if (typeof value !== "object" || value === null) this.flag(node, NULL);
    else if (depth >= MAX_DEPTH) {
      openUp(node);
      this.changes++;
    } else if (Array.isArray(value)) this.array(node, value, field, depth + 1, parent);
    else this.object(node, value, holder, field, depth + 1, parent);
  }

  private flag(node: Node, flag: number): void {
    if (node.flags & flag) return;
    node.flags |= flag;
    this.changes++;
  }

  private text(node: Node, text: string, depth: number): void {
    const mayHoldJson = depth < MAX_DEPTH && (node.text ?? "json") === "json";
    const held = mayHoldJson ? heldJson(text) : undefined;
    if (widenText(node, held ? "json" : dateForm(text))) this.changes++;
    if (!held) return;
    node.json ??= new Node();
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
      const tuple = node.tuples.get(items.length) ?? items.map(() => new Node());
      node.tuples.set(items.length, tuple);
      for (let index = 0; index < items.length; index++) {
        this.value(tuple[index] as Node, items[index], DATA_KEY, field, depth, parent);
      }
      return;
    }
    this.flag(node, LIST);
    if (items.length === 0) return;
    node.items ??= new Node();
    for (const item of items) this.value(node.items, item, DATA_KEY, field, depth, parent);
  }

  private object(
    node: Node,
    object: object,
    holder: Key,
    field: string,
    depth: number,
    parent: Frame | undefined,
  ): void {
    const names = Object.keys(object);
    if (names.length > MAX_FIELDS) {
      node.map ??= new Node();
      for (const name of names) {
        this.value(
          node.map,
          (object as Record<string, unknown>)[name],
          DATA_KEY,
          field,
          depth,
          parent,
        );
      }
      return;
    }
    const values = Object.values(object);
    const layout = this.layout(node, names);
    if (isMap(layout, values, holder)) {
      node.map ??= new Node();
      for (const value of values) this.value(node.map, value, DATA_KEY, field, depth, parent);
      return;
    }
    let like = parent;
    while (like && like.field !== field) like = like.parent;
    if (like && repeats(layout, like)) {
      this.flag(node, RECURSIVE);
      this.repeats.push({ object, like, level: this.level + 1 });
    } else this.record({ field, node, layout, depth, parent }, values);
  }

  private layout(node: Node, names: string[]): Layout {
    node.layouts ??= [];
    for (const layout of node.layouts) if (sameNames(layout.names, names)) return layout;
    return cache(node.layouts, layoutOf(names));
  }

  private record(frame: Frame, values: unknown[]): void {
    const { layout, depth } = frame;
    const nodes = this.fieldNodes(frame.node, layout, values);
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index] as Node;
      const value = values[index];
      const key = layout.keys[index] as Key;
      if (typeof value === "string") {
        if (node.text === "any") continue;
        if (
          key.categorical &&
          !(layout.postal && key.name === "state") &&
          this.literal(node, value, values)
        )
          continue;
      }
      this.value(node, value, key, key.name, depth, frame);
    }
  }

  private literal(node: Node, text: string, record: unknown[]): boolean {
    if (!node.literals?.values.has(text)) {
      if (node.flags & ANY || !isLiteral(text)) return false;
      if (addLiteral(node, text)) this.changes++;
    }
    if (node.literals && addSupport(node.literals, record, this.result)) this.changes++;
    return true;
  }

  /** The node for each key of an object, in the variant that its tag selects. */
  private fieldNodes(node: Node, layout: Layout, values: unknown[]): Node[] {
    if (node.flags & (WIDE | ANY)) return [];
    const tag = node.flags & UNTAGGED ? "" : tagOf(layout, values);
    node.variants ??= new Map();
    const known = node.variants.get(tag);
    if (known) for (const bound of known.bindings) if (bound.layout === layout) return bound.nodes;

    const variant = known ?? new Variant();
    const nodes = this.bind(variant, layout, !known);
    node.variants.set(tag, variant);
    limitVariants(node);
    if (node.variants?.get(tag) !== variant) return this.fieldNodes(node, layout, values);
    return cache(variant.bindings, { layout, nodes }).nodes;
  }

  private bind(variant: Variant, { keys, names }: Layout, isFirst: boolean): Node[] {
    const { fields } = variant;
    if (isFirst) this.changes++;
    let missing = 0;
    if (!isFirst) for (const field of fields.values()) if (field.required) missing++;
    const nodes = keys.map((key) => {
      if (key === DATA_KEY) {
        variant.rest ??= new Node();
        return variant.rest;
      }
      const known = isFirst ? undefined : fields.get(key.name);
      if (known?.required) missing--;
      if (known) return known.node;
      const node = new Node();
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

function cache<T>(entries: T[], entry: T): T {
  entries[Math.min(entries.length, CACHED_LAYOUTS - 1)] = entry;
  return entry;
}

function tagOf({ tag, names }: Layout, values: unknown[]): string {
  const value = tag < 0 ? undefined : values[tag];
  return typeof value === "string" && isLiteral(value) ? `${names[tag]}=${value}` : "";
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

/** Whether an object is the same kind of thing as an enclosing one under the same field name. */
function repeats({ names, tag }: Layout, { layout: outer, field }: Frame): boolean {
  if (names.length === 0 || sameNames(names, outer.names)) return names.length > 0;
  const shared = names.filter((name) => outer.names.includes(name)).length;
  if (names.includes(field)) return shared * 2 >= Math.min(names.length, outer.names.length);
  const sameTag = tag >= 0 && names[tag] === outer.names[outer.tag];
  return sameTag || (shared === names.length && shared * 2 >= outer.names.length);
}
