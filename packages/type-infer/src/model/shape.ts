import { DATA_KEY, keyOf } from "../names/keys.js";
import { isObject, TAG_FIELDS } from "../names/layout.js";
import { isLiteral, MAX_SUPPORT } from "../names/literals.js";
import { limitVariants } from "./join.js";
import {
  ANY,
  BOOLEAN,
  LIST,
  MAX_DEPTH,
  MAX_NODES,
  MAX_REPEAT_DISTANCE,
  MAX_TUPLE,
  Node,
  NULL,
  NUMBER,
  READERS,
  type Reader,
  SETTLED,
  SPREAD,
  type TextForm,
  UNTAGGED,
  Variant,
  WIDE,
  widenToAny,
} from "./node.js";
import { addLiteral } from "./text.js";

/** Changes when older code could misread a shape, or would refuse its keys or literals. */
export const FORMAT_VERSION = 1;

const FLAGS = {
  null: NULL,
  boolean: BOOLEAN,
  number: NUMBER,
  list: LIST,
  untagged: UNTAGGED,
  wide: WIDE,
  any: ANY,
};
const FLAG_ENTRIES = Object.entries(FLAGS);

/** What has been learned, as plain JSON. Equal knowledge gives equal text. Treat it as opaque. */
export interface Shape {
  is?: string;
  text?: TextForm;
  literals?: string[];
  support?: number;
  json?: Shape;
  held?: Partial<Record<Reader, Shape>>;
  spread?: true;
  /** Few objects were seen. */
  thin?: true;
  items?: Shape;
  tuples?: Shape[][];
  map?: Shape;
  repeats?: number;
  /** By tag. In each, `name?` is an optional field, and `*` stands for data keys. */
  objects?: Record<string, Record<string, Shape>>;
}

const sorted = <K, V>(map: Map<K, V>) => [...map].sort(([a], [b]) => (a < b ? -1 : 1));

export const encode = (root: Node): Shape => write(root);

function write(node: Node, isTag = false): Shape {
  const shape: Shape = {};
  if (node.flags & ~(SETTLED | SPREAD)) {
    shape.is = FLAG_ENTRIES.flatMap(([name, flag]) => (node.flags & flag ? name : [])).join(" ");
  }
  if (node.text) shape.text = node.literals ? "any" : node.text;
  if (node.literals && (isTag || node.literals.mayBeSaved)) {
    shape.text = "literal";
    shape.literals = [...node.literals.values].sort();
    if (node.literals.support) shape.support = node.literals.support;
  }
  if (node.json) shape.json = write(node.json);
  if (node.held)
    shape.held = Object.fromEntries(sorted(node.held).map(([name, held]) => [name, write(held)]));
  if (node.flags & SPREAD) shape.spread = true;
  if (node.variants && !(node.flags & SETTLED)) shape.thin = true;
  if (node.items) shape.items = write(node.items);
  if (node.tuples) shape.tuples = sorted(node.tuples).map(([, tuple]) => tuple.map(encode));
  if (node.map) shape.map = write(node.map);
  if (node.repeats) shape.repeats = node.repeats;
  if (node.variants) {
    shape.objects = {};
    for (const [tag, { fields, rest }] of sorted(node.variants)) {
      const object: Record<string, Shape> = rest ? { "*": write(rest) } : {};
      for (const [name, field] of sorted(fields)) {
        object[field.required ? name : `${name}?`] = write(field.node, tag.startsWith(`${name}=`));
      }
      shape.objects[tag] = object;
    }
  }
  return shape;
}

function check(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new TypeError(`Not a valid shape: ${problem}.`);
}

const isCount = (value: unknown, max: number): value is number =>
  typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= max;

const TEXT_FORMS: unknown[] = ["any", "date", "date-time", "json", "literal"] satisfies TextForm[];

/** Reads an untrusted shape. It may hold only what learning could have put there. */
export function decode(root: unknown): Node {
  let size = 0;

  function read(shape: unknown, depth: number): Node {
    check(isObject(shape), "expected an object");
    check(depth <= MAX_DEPTH, `it is more than ${MAX_DEPTH} levels deep`);
    check(++size <= MAX_NODES, `it has more than ${MAX_NODES} parts`);
    const child = (part: unknown) => read(part, depth + 1);
    const { is, json, items, map, repeats = 0, tuples = [], objects = {}, held = {} } = shape;
    const node = new Node();
    check(is === undefined || typeof is === "string", '"is" must be a string');
    for (const name of is?.split(" ") ?? []) {
      check(Object.hasOwn(FLAGS, name), '"is" names an unknown kind');
      node.flags |= FLAGS[name as keyof typeof FLAGS];
    }
    check(isCount(repeats, 2 ** MAX_REPEAT_DISTANCE - 1), 'a bad "repeats"');
    node.repeats = repeats;
    readText(node, shape);
    if (node.text === "json") node.json = child(json);
    check(isObject(held), '"held" must be an object');
    for (const [name, content] of Object.entries(held)) {
      const reader = READERS.find((known) => known === name);
      check(reader, '"held" names an unknown reader');
      node.held = (node.held ?? new Map()).set(reader, child(content));
    }
    if (shape.spread === true) node.flags |= SPREAD;
    if (items !== undefined) node.items = child(items);
    if (map !== undefined) node.map = child(map);
    check(Array.isArray(tuples), '"tuples" must be an array');
    for (const tuple of tuples) {
      check(Array.isArray(tuple) && tuple.length > 1 && tuple.length <= MAX_TUPLE, "a bad tuple");
      node.tuples = (node.tuples ?? new Map()).set(tuple.length, tuple.map(child));
    }
    check(isObject(objects), '"objects" must be an object');
    for (const [tag, object] of Object.entries(objects)) {
      node.variants = (node.variants ?? new Map()).set(tag, readVariant(tag, object, child));
      limitVariants(node);
    }
    if (node.variants && shape.thin !== true) node.flags |= SETTLED;
    if (node.flags & ANY) widenToAny(node);
    return node;
  }

  return read(root, 0);
}

function readText(node: Node, { text, literals, support = 0 }: Record<string, unknown>): void {
  if (text === undefined) return;
  check(TEXT_FORMS.includes(text), '"text" names an unknown form');
  node.text = text as TextForm;
  if (text !== "literal") return;
  check(Array.isArray(literals) && literals.length > 0, '"literals" must list values');
  for (const value of literals) {
    check(typeof value === "string" && isLiteral(value), "a literal is not made of common words");
    addLiteral(node, value);
  }
  check(isCount(support, MAX_SUPPORT), 'a bad "support"');
  if (node.literals) node.literals.support = support;
}

function readVariant(tag: string, object: unknown, child: (shape: unknown) => Node): Variant {
  const [field = "", value = ""] = tag.split("=");
  check(tag === "" || TAG_FIELDS.get(field)?.idOf(value) === tag, "a bad tag");
  check(isObject(object), "a variant must be an object");
  const variant = new Variant();
  for (const [label, shape] of Object.entries(object)) {
    const required = !label.endsWith("?");
    const name = required ? label : label.slice(0, -1);
    if (label === "*") variant.rest = child(shape);
    else {
      check(keyOf(name) !== DATA_KEY, "a field's name looks like data");
      variant.fields.set(name, { node: child(shape), required });
    }
  }
  return variant;
}
