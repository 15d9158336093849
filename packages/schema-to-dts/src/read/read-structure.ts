import { asList, asMap, isObject, type SchemaObject } from "../json-schema.js";
import { type Field, NEVER, NULL, NUMBER, type Type, UNKNOWN } from "../types/type.js";
import { CONDITIONAL } from "./keywords.js";
import { UNDECLARED } from "./notes.js";
import type { Reader } from "./reader.js";

export function readObject(reader: Reader, schema: SchemaObject, topics: number): Type {
  const { table, mode } = reader;
  const properties = asMap(schema.properties);
  const required = new Set(asList(schema.required));
  const names = Object.keys(properties);
  if (mode === "lenient") {
    // Missing keys are reported in the order of the fields, and `required` has the main ones first.
    const ranks = new Map([...required].map((name, index) => [name, index]));
    names.sort((a, b) => (ranks.get(a) ?? ranks.size) - (ranks.get(b) ?? ranks.size));
  }
  const fields = names.map((name) =>
    table.field(name, !required.delete(name), reader.read(properties[name], name)),
  );

  let rest = readOtherKeys(reader, schema);
  if (required.size > 0) {
    let type = rest && rest !== NEVER ? rest : UNKNOWN;
    if (mode === "lenient") type = table.noted(UNKNOWN, UNDECLARED);
    for (const name of required)
      if (typeof name === "string") fields.push(table.field(name, false, type));
  }
  if (mode === "literal") {
    // The compiler takes unlisted keys only from a value that has a listed one too.
    const open = !schema.type || topics & CONDITIONAL || fields.every((field) => field.optional);
    if (open) rest ??= UNKNOWN;
  } else if (topics & CONDITIONAL) {
    if (mode === "lenient") rest ??= UNKNOWN;
    else addConditionalFields(reader, schema, fields);
  } else if (mode === "lenient" && schema === reader.root && schema.properties) {
    // At the top, even an empty `properties` is the whole list: the tool takes no arguments.
    rest ??= NEVER;
  }
  return table.object(fields, rest);
}

function readOtherKeys(reader: Reader, schema: SchemaObject): Type | undefined {
  const { additionalProperties, patternProperties } = schema;
  if (patternProperties === undefined) {
    return additionalProperties === undefined ? undefined : reader.read(additionalProperties);
  }
  const patterns = Object.values(asMap(patternProperties));
  const others = additionalProperties ?? (reader.mode !== "intended" || patterns.length === 0);
  return reader.table.union([...patterns, others].map((each) => reader.read(each)));
}

/** A key that applies only under a condition is still one that a caller can pass. */
function addConditionalFields(reader: Reader, schema: SchemaObject, fields: Field[]): void {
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

export function readArray(reader: Reader, schema: SchemaObject): Type {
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
export function readValue(reader: Reader, value: unknown): Type {
  const { table } = reader;
  if (typeof value === "string" || typeof value === "boolean") return table.literal(value);
  if (typeof value === "number") return Number.isFinite(value) ? table.literal(value) : NUMBER;
  if (value === null) return NULL;
  // Comparing an object or an array with a listed one is left to the server.
  if (reader.mode === "lenient")
    return Array.isArray(value) ? table.array(UNKNOWN) : table.object([]);
  return reader.nested(() => {
    if (Array.isArray(value)) {
      const items = value.map((item) => readValue(reader, item));
      return table.array(NEVER, items, items.length);
    }
    if (!isObject(value)) return UNKNOWN;
    const toField = (name: string) => table.field(name, false, readValue(reader, value[name]));
    return table.object(Object.keys(value).map(toField), NEVER);
  });
}
