import { join } from "../model/join.js";
import {
  ANY,
  BOOLEAN,
  type Field,
  LIST,
  Node,
  NULL,
  NUMBER,
  SETTLED,
  SPREAD,
  type Variant,
  WIDE,
} from "../model/node.js";
import type { JsonSchema, JsonType } from "./json-schema.js";
import { isLikelyNull, likelyOptional } from "./optional.js";
import { kindsOf, mapValuesOf, merged, STRING, taggedUnion } from "./variants.js";

/** An object type being written. It gets a name once something inside refers to it. */
interface Scope {
  field: string;
  parent: Scope | undefined;
  name: string | undefined;
}

export function toSchema(root: Node): JsonSchema {
  const writer = new Writer();
  const schema = writer.node(root, "", undefined);
  return writer.defs.size > 0 ? { ...schema, $defs: Object.fromEntries(writer.defs) } : schema;
}

class Writer {
  readonly defs = new Map<string, JsonSchema>();

  node(node: Node, field: string, scope: Scope | undefined): JsonSchema {
    const { flags } = node;
    const kinds = kindsOf(node);
    // Null alone says nothing of what a value is when it is there.
    if (flags & ANY || kinds === 0) return {};
    if (flags & SPREAD) return { type: "array", items: this.node(elementsOf(node), field, scope) };
    if (kinds === STRING && flags === 0) return this.text(node);
    const members = this.objects(node, field, scope);
    if (node.repeats) members.push(...this.references(node.repeats, scope));
    if (flags & LIST || node.tuples) members.push(this.array(node, field, scope));
    if (node.text) members.push(this.text(node));
    if (flags & NUMBER) members.push({ type: "number" });
    if (flags & BOOLEAN) members.push({ type: "boolean" });
    if (flags & NULL) members.push({ type: "null" });
    return union(members);
  }

  private text({ text, json, held, literals }: Node): JsonSchema {
    if (held) {
      // Data tells more than that some other text had lines.
      const forms = [...held]
        .filter(([reader]) => reader !== "lines" || held.size === 1)
        .sort(([a], [b]) => (a < b ? -1 : 1));
      return union(
        forms.map(([reader, content]) => ({
          type: "string",
          contentMediaType: `text/plain; reader=${reader}${content.flags & SPREAD ? "-all" : ""}`,
          contentSchema: this.node(content, "", undefined),
        })),
      );
    }
    if (text === "date" || text === "date-time") return { type: "string", format: text };
    if (literals?.proven) return { type: "string", enum: [...literals.values].sort() };
    if (!json) return { type: "string" };
    const contentSchema = this.node(json, "", undefined);
    return { type: "string", contentMediaType: "application/json", contentSchema };
  }

  private array(node: Node, field: string, scope: Scope | undefined): JsonSchema {
    const positions = node.tuples ? [...node.tuples.values()].flat() : [];
    if (node.tuples?.size === 1 && !(node.flags & LIST) && isTuple(positions)) {
      const prefixItems = positions.map((position) => this.node(position, field, scope));
      return { type: "array", prefixItems, items: false, minItems: positions.length };
    }
    const items = joinAll(node.items ? [node.items, ...positions] : positions);
    return { type: "array", items: this.node(items, field, scope) };
  }

  private objects(node: Node, field: string, parent: Scope | undefined): JsonSchema[] {
    if (node.flags & WIDE) return [{ type: "object" }];
    const { map, variants } = node;
    if (!variants) return map ? [this.map(map, field, parent)] : [];
    const entries = mapValuesOf(variants, map);
    if (entries) return [this.map(joinAll(entries), field, parent)];

    const scope: Scope = { field, parent, name: undefined };
    let records = this.records(variants, scope, (node.flags & SETTLED) !== 0);
    if (scope.name) {
      this.defs.set(scope.name, union(records));
      records = [{ $ref: `#/$defs/${scope.name}` }];
    }
    return map ? [...records, this.map(map, field, parent)] : records;
  }

  private map(values: Node, field: string, scope: Scope | undefined): JsonSchema {
    return { type: "object", additionalProperties: this.node(values, field, scope) };
  }

  private records(variants: Map<string, Variant>, scope: Scope, isSettled: boolean): JsonSchema[] {
    const tagged = taggedUnion(variants);
    if (!tagged) return [this.record(merged([...variants.values()]), scope, isSettled)];
    return tagged.members.map(({ tags, variant }) => {
      // The tag says which fields there are, and every member needs its own to be told apart.
      const schema = this.record(variant, scope, true);
      const values = tags.length > 1 ? { enum: tags } : { const: tags[0] as string };
      const tag: JsonSchema = { type: "string", ...values };
      return { ...schema, properties: { ...schema.properties, [tagged.tagField]: tag } };
    });
  }

  private record(variant: Variant, scope: Scope, isSettled: boolean): JsonSchema {
    const { fields, rest } = variant;
    const doubted = isSettled ? undefined : likelyOptional(variant);
    const schema: JsonSchema = { type: "object" };
    // Without a prototype V8 makes a hash table, and no hidden class for every new name.
    const properties: Record<string, JsonSchema> = Object.create(null);
    const required: string[] = [];
    for (const name of [...fields.keys()].sort()) {
      const field = fields.get(name) as Field;
      const type = this.node(field.node, name, scope);
      properties[name] =
        !isSettled && isLikelyNull(variant, name, field) ? union([type, { type: "null" }]) : type;
      if (field.required && !doubted?.has(name)) required.push(name);
    }
    if (fields.size > 0) schema.properties = Object.setPrototypeOf(properties, Object.prototype);
    if (required.length > 0) schema.required = required;
    if (rest) schema.additionalProperties = this.node(rest, "*", scope);
    return schema;
  }

  private references(repeats: number, nearest: Scope | undefined): JsonSchema[] {
    const references: JsonSchema[] = [];
    for (let bits = repeats, scope = nearest; bits > 0; bits >>= 1, scope = scope?.parent) {
      if (bits & 1)
        references.push(scope ? { $ref: `#/$defs/${this.name(scope)}` } : { type: "object" });
    }
    return references;
  }

  private name(scope: Scope): string {
    if (scope.name) return scope.name;
    const letters = scope.field.replace(/[^A-Za-z]/g, "") || "tree";
    const base = `${letters.charAt(0).toUpperCase()}${letters.slice(1)}Node`;
    scope.name = base;
    for (let n = 2; this.defs.has(scope.name); n++) scope.name = base + n;
    this.defs.set(scope.name, {});
    return scope.name;
  }
}

/** The elements of a list that comes spread, with those that came alone. Text among them was a message. */
function elementsOf(node: Node): Node {
  const { variants, map, flags } = node;
  const alone = Object.assign(new Node(), { variants, map, flags: flags & (SETTLED | WIDE) });
  return joinAll([
    alone,
    ...(node.items ? [node.items] : []),
    ...[...(node.tuples?.values() ?? [])].flat(),
  ]);
}

function joinAll(nodes: Node[]): Node {
  if (nodes.length === 1) return nodes[0] as Node;
  return nodes.reduce((joined, node) => join(joined, node, "disjoint"), new Node());
}

/** Each position keeps to one kind, and not all to the same. */
function isTuple(positions: Node[]): boolean {
  const kinds = positions.map(kindsOf).filter(Boolean);
  return new Set(kinds).size > 1 && kinds.every((bits) => (bits & (bits - 1)) === 0);
}

function union(members: JsonSchema[]): JsonSchema {
  if (members.length === 1) return members[0] as JsonSchema;
  const isBare = (member: JsonSchema) => member.type && Object.keys(member).length === 1;
  return members.every(isBare) && new Set(members.map(({ type }) => type)).size === members.length
    ? { type: members.map(({ type }) => type as JsonType) }
    : { anyOf: members };
}
