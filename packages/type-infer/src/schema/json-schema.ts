/** The part of JSON Schema 2020-12 that inference produces. `{}` is an open value. */
export type JsonSchema = {
  type?: JsonType | JsonType[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema;
  items?: JsonSchema | false;
  prefixItems?: JsonSchema[];
  minItems?: number;
  anyOf?: JsonSchema[];
  const?: string;
  enum?: string[];
  format?: "date" | "date-time";
  /** `text/plain; reader=csv` is a text from which that reader gets the content. */
  contentMediaType?: "application/json" | `text/plain; reader=${string}`;
  contentSchema?: JsonSchema;
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
};

export type JsonType = "null" | "boolean" | "number" | "string" | "array" | "object";
