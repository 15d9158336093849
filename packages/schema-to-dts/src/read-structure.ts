import { asList, asMap, isObject, type SchemaObject } from "./json-schema.js";
import { CONDITIONAL } from "./keywords.js";
import type { SchemaReader } from "./read-schema.js";
import { type Field, NEVER, NULL, NUMBER, type Type, UNKNOWN } from "./type.js";

export function readObject(reader: SchemaReader, schema: SchemaObject, topics: number): Type {
  const { table } = reader;
  const properties = asMap(schema.properties);
  const required = new Set(asList(schema.required));
  const fields = Object.keys(properties).map((name) =>
    table.field(name, !required.delete(name), reader.read(properties[name], name)),
  );

  let rest = readOtherKeys(reader, schema);
  if (required.size > 0) {
    const type = rest && rest !== NEVER ? rest : UNKNOWN;
    for (const name of required)
      if (typeof name === "string") fields.push(table.field(name, false, type));
  }
  if (reader.literal) {
    // The compiler takes unlisted keys only from a value that has a listed one too.
    const open = !schema.type || topics & CONDITIONAL || fields.every((field) => field.optional);
    if (open) rest ??= UNKNOWN;
  } else if (topics & CONDITIONAL) {
    addConditionalFields(reader, schema, fields);
  }
  return table.object(fields, rest);
}

function readOtherKeys(reader: SchemaReader, schema: SchemaObject): Type | undefined {
  const { additionalProperties, patternProperties } = schema;
  if (patternProperties === undefined) {
    return additionalProperties === undefined ? undefined : reader.read(additionalProperties);
  }
  const patterns = Object.values(asMap(patternProperties));
  const others = additionalProperties ?? (reader.literal || patterns.length === 0);
  return reader.table.union([...patterns, others].map((each) => reader.read(each)));
}

/** A key that applies only under a condition is still one that a caller can pass. */
function addConditionalFields(reader: SchemaReader, schema: SchemaObject, fields: Field[]): void {
  const listed = new Set(fields.map((field) => field.name));
  const found = new Map<string, Type[]>();
  const dependents = Object.values(asMap(schema.dependentSchemas ?? schema.dependencies));
  for (const branch of [schema.then, schema.else, ...dependents]) {
    for (const [name, property] of Object.entries(asMap(asMap(branch).properties))) {
      if (listed.has(name)) continue;
      const types = found.get(name) ?? [];
      types.push(reader.read(property));
      found.set(name, types);
    }
  }
  const { table } = reader;
  for (const [name, types] of found) fields.push(table.field(name, true, table.union(types)));
}

export function readArray(reader: SchemaReader, schema: SchemaObject): Type {
  const { table } = reader;
  const { items, minItems, maxItems } = schema;
  const leading = Array.isArray(items) ? items : asList(schema.prefixItems);
  const others = Array.isArray(items) ? schema.additionalItems : items;
  if (leading.length === 0) return table.array(reader.read(others));
  const prefix = leading.map((item) => reader.read(item));
  const closed = typeof maxItems === "number" && maxItems <= prefix.length;
  const required = typeof minItems === "number" ? Math.min(minItems, prefix.length) : 0;
  return table.array(closed ? NEVER : reader.read(others), prefix, required);
}

/** The type whose only value is `value`. */
export function readValue(reader: SchemaReader, value: unknown): Type {
  const { table } = reader;
  if (typeof value === "string" || typeof value === "boolean") return table.literal(value);
  if (typeof value === "number") return Number.isFinite(value) ? table.literal(value) : NUMBER;
  if (value === null) return NULL;
  if (!reader.enter()) return reader.omitted();
  let type: Type = UNKNOWN;
  if (Array.isArray(value)) {
    const items = value.map((item) => readValue(reader, item));
    type = table.array(NEVER, items, items.length);
  } else if (isObject(value)) {
    const toField = (name: string) => table.field(name, false, readValue(reader, value[name]));
    type = table.object(Object.keys(value).map(toField), NEVER);
  }
  reader.leave();
  return type;
}
