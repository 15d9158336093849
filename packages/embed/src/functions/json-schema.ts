import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { JsonSchema } from "./types.js";

type Side = "input" | "output";

/** What `encodeData` makes of the types that JSON Schema has no word for. */
const ENCODED = new Map<unknown, JsonSchema>([
  ["date", { type: "string", format: "date-time" }],
  ["bigint", { type: ["integer", "string"] }],
  ["set", { type: "array" }],
  ["map", { type: "array", items: { type: "array", minItems: 2, maxItems: 2 } }],
  ["void", { type: "null" }],
]);

interface ZodNode {
  zodSchema: { _zod: { def: { type: string; coerce?: boolean } } };
  jsonSchema: JsonSchema;
}

/**
 * By vendor: how to convert those types, where each library would throw. What is left open,
 * such as the result of a transform, is learned from results.
 */
const LIBRARY_OPTIONS: Record<string, (side: Side) => Record<string, unknown>> = {
  zod: (side) => ({
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }: ZodNode) {
      const { type, coerce } = zodSchema._zod.def;
      Object.assign(jsonSchema, encoded(type, side === "output" || coerce === true));
    },
  }),
  valibot: (side) => ({
    errorMode: "ignore",
    overrideSchema: ({ valibotSchema }: { valibotSchema: { type: string } }) =>
      encoded(valibotSchema.type, side === "output"),
  }),
  arktype: (side) => ({
    fallback: {
      date: () => encoded("date", side === "output"),
      domain: ({ domain }: { domain: string }) => encoded(domain, side === "output") ?? {},
      proto: ({ proto }: { proto: { name: string } }) =>
        encoded(proto.name.toLowerCase(), side === "output") ?? {},
      default: ({ base }: { base: JsonSchema }) => base,
    },
  }),
};

function encoded(type: string, isConverted: boolean): JsonSchema | undefined {
  const schema = ENCODED.get(type);
  if (schema && !isConverted)
    throw new Error(`arguments are JSON, so no script could pass a ${type}. Parse it from JSON`);
  return schema && { ...schema };
}

/** `label` names the schema in errors. */
export function jsonSchemaOf(schema: StandardSchemaV1, side: Side, label: string): JsonSchema {
  const { vendor, jsonSchema } = schema["~standard"] as Partial<StandardJSONSchemaV1.Props>;
  if (!jsonSchema)
    throw new TypeError(`${label} cannot give its own JSON Schema. Add ${side}JsonSchema`);
  try {
    const libraryOptions = LIBRARY_OPTIONS[`${vendor}`]?.(side);
    return jsonSchema[side]({ target: "draft-2020-12", libraryOptions });
  } catch (cause) {
    throw new TypeError(`${label} has no JSON Schema: ${(cause as Error).message}`, { cause });
  }
}
