import type { SchemaObject } from "../json-schema.js";

// What a schema's keywords are about, as bits. One pass over the few keys that a schema has is far
// quicker than asking it for each of the forty that it might have.
export const OBJECT = 1;
export const ARRAY = 2;
export const VALUES = 4;
export const COMBINED = 8;
export const CONSTRAINED = 16;
/** Keys may be declared in a place that only applies to some values. */
export const CONDITIONAL = 32;
export const IDENTIFIED = 64;
export const NULLABLE = 128;
export const CONTENT = 256;

const TOPICS = new Map<string, number>();
for (const [topic, keywords] of [
  [OBJECT, "properties required additionalProperties patternProperties propertyNames"],
  [ARRAY, "items prefixItems"],
  [VALUES, "enum const"],
  [COMBINED, "$ref allOf anyOf oneOf not if"],
  [CONDITIONAL, "if dependentSchemas dependencies unevaluatedProperties"],
  [IDENTIFIED, "$id"],
  [NULLABLE, "nullable"],
  [CONTENT, "contentSchema"],
  [
    CONSTRAINED,
    "default examples deprecated format pattern contentEncoding multipleOf uniqueItems",
  ],
  [CONSTRAINED, "minimum maximum exclusiveMinimum exclusiveMaximum"],
  [CONSTRAINED, "minLength maxLength minItems maxItems"],
] as const) {
  for (const keyword of keywords.split(" "))
    TOPICS.set(keyword, (TOPICS.get(keyword) ?? 0) | topic);
}

export function topicsOf(schema: SchemaObject): number {
  let topics = 0;
  for (const keyword in schema) topics |= TOPICS.get(keyword) ?? 0;
  return topics;
}
