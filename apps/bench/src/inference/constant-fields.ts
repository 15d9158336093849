import type { JsonSchema } from "@x/type-infer";

type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export interface ConstantFields {
  /** Required, and typed unless only ever null. */
  kept: number;
  /** Paths of those taken for keys of a map: typed, but not named. */
  inMaps: string[];
  /** Paths of those left optional or open. */
  vague: string[];
}

/** What a schema makes of the fields that every sample has, at any depth. */
export function constantFields(root: JsonSchema, samples: unknown[]): ConstantFields {
  const found: ConstantFields = { kept: 0, inMaps: [], vague: [] };
  const membersOf = (schema: JsonSchema): JsonSchema[] =>
    schema.$ref
      ? membersOf(root.$defs?.[schema.$ref.replace("#/$defs/", "")] ?? {})
      : (schema.anyOf?.flatMap(membersOf) ?? [schema]);

  function visit(schemas: JsonSchema[], values: unknown[], path: string): void {
    const members = schemas.flatMap(membersOf);
    const items = values.filter(Array.isArray).flat();
    const itemSchemas = members.flatMap((member) => member.prefixItems ?? (member.items || []));
    if (items.length > 0) visit(itemSchemas, items, `${path}[]`);
    const objects = values.filter(isObject);
    const records = members.filter(({ type }) => type === "object");
    for (const name of Object.keys(objects[0] ?? {})) {
      if (!objects.every((object) => Object.hasOwn(object, name))) continue;
      const held = objects.map((object) => object[name]);
      const fields = records.flatMap(({ properties }) => properties?.[name] ?? []);
      const typed = fields.some((field) => Object.keys(field).length > 0);
      const required = records.every((record) => record.required?.includes(name));
      if (required && (typed || held.every((value) => value === null))) {
        found.kept++;
        visit(fields, held, `${path}.${name}`);
      } else {
        const inMap = records.some((record) => record.additionalProperties);
        found[inMap ? "inMaps" : "vague"].push(`${path}.${name}`);
      }
    }
  }

  visit([root], samples, "");
  return found;
}
