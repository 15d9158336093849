import { join } from "./join.js";
import type { JsonSchema, JsonType } from "./json-schema.js";
import {
  ANY,
  BOOLEAN,
  childrenOf,
  type Field,
  LIST,
  Node,
  NULL,
  NUMBER,
  RECURSIVE,
  type Variant,
  WIDE,
} from "./node.js";
import { isProven } from "./text.js";
import { kindsOf, merged, taggedUnion } from "./variants.js";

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
    if (flags === 0 && node.text === "any" && !node.variants && !node.map && !node.tuples) {
      return { type: "string" };
    }
    // Null alone says nothing of what a value is when it is there.
    if (flags & ANY || kindsOf(node) === 0) return {};
    const members: JsonSchema[] = [];
    if (node.variants || node.map || flags & WIDE)
      members.push(...this.objects(node, field, scope));
    if (flags & RECURSIVE) members.push(this.reference(field, scope));
    if (flags & LIST || node.tuples) members.push(this.array(node, field, scope));
    if (node.text) members.push(this.text(node));
    if (flags & NUMBER) members.push({ type: "number" });
    if (flags & BOOLEAN) members.push({ type: "boolean" });
    if (flags & NULL) members.push({ type: "null" });
    return union(members);
  }

  private text({ text, json, literals }: Node): JsonSchema {
    if (text === "date" || text === "date-time") return { type: "string", format: text };
    if (literals && isProven(literals))
      return { type: "string", enum: [...literals.values].sort() };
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
    const asMap = (values: Node): JsonSchema => ({
      type: "object",
      additionalProperties: this.node(values, field, parent),
    });
    if (!variants) return map ? [asMap(map)] : [];
    const entries = map && asEntries([...variants.values()], map);
    if (entries) return [asMap(joinAll([map, ...entries]))];

    const scope: Scope = { field, parent, name: undefined };
    const tagged = taggedUnion(variants);
    let records = tagged?.members.map(({ tags, variant }) => {
      const schema = this.record(variant, scope);
      const tag: JsonSchema = tags.length > 1 ? { enum: tags } : { const: tags[0] as string };
      return {
        ...schema,
        properties: { ...schema.properties, [tagged.tagField]: { type: "string", ...tag } },
      } satisfies JsonSchema;
    }) ?? [this.record(merged([...variants.values()]), scope)];
    if (scope.name) {
      this.defs.set(scope.name, union(records));
      records = [{ $ref: `#/$defs/${scope.name}` }];
    }
    return map ? [...records, asMap(map)] : records;
  }

  private record({ fields, rest }: Variant, scope: Scope): JsonSchema {
    const schema: JsonSchema = { type: "object" };
    const properties: Record<string, JsonSchema> = {};
    const required: string[] = [];
    for (const name of [...fields.keys()].sort()) {
      const field = fields.get(name) as Field;
      properties[name] = this.node(field.node, name, scope);
      if (field.required) required.push(name);
    }
    if (fields.size > 0) schema.properties = properties;
    if (required.length > 0) schema.required = required;
    if (rest) schema.additionalProperties = this.node(rest, "*", scope);
    return schema;
  }

  private reference(field: string, from: Scope | undefined): JsonSchema {
    let scope = from;
    while (scope && scope.field !== field) scope = scope.parent;
    if (!scope) return { type: "object" };
    if (!scope.name) {
      const base = `${field.replace(/[^A-Za-z]/g, "").replace(/^./, (first) => first.toUpperCase())}Node`;
      scope.name = base;
      for (let n = 2; this.defs.has(scope.name); n++) scope.name = base + n;
      this.defs.set(scope.name, {});
    }
    return { $ref: `#/$defs/${scope.name}` };
  }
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

const recurses = (node: Node): boolean =>
  (node.flags & RECURSIVE) !== 0 || childrenOf(node).some(recurses);

/** The values of objects that only happened to have ordinary words for keys, where a map was seen too. */
function asEntries(variants: Variant[], map: Node): Node[] | undefined {
  const values = variants.flatMap(({ fields, rest }) => [
    ...[...fields.values()].map(({ node }) => node),
    ...(rest ? [rest] : []),
  ]);
  const kinds = kindsOf(map);
  // A reference finds its target by field name, which a map does not have.
  return values.every((node) => !(kindsOf(node) & ~kinds) && !recurses(node)) ? values : undefined;
}

function union(members: JsonSchema[]): JsonSchema {
  if (members.length === 1) return members[0] as JsonSchema;
  const isBare = (member: JsonSchema) => member.type && Object.keys(member).length === 1;
  return members.every(isBare) && new Set(members.map(({ type }) => type)).size === members.length
    ? { type: members.map(({ type }) => type as JsonType) }
    : { anyOf: members };
}
