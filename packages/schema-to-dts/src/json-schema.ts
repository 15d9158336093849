/** A JSON Schema of draft 7 or 2020-12. Keywords are `unknown` because nothing vouches for them. */
export type JsonSchema = boolean | SchemaObject;

export type SchemaObject = { readonly [keyword: string]: unknown };

/** An entry of `tools/list`. Malformed entries are tolerated at run time. */
export interface Tool {
  readonly name: string;
  readonly title?: string | undefined;
  readonly description?: string | undefined;
  readonly inputSchema?: unknown;
  readonly outputSchema?: unknown;
  readonly annotations?: unknown;
  readonly _meta?: { readonly [key: string]: unknown } | undefined;
}

export function isObject(value: unknown): value is SchemaObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const NO_ITEMS: readonly unknown[] = [];
const NO_ENTRIES: SchemaObject = {};

/** A keyword's value as a list; a malformed one says nothing. */
export function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : NO_ITEMS;
}

/** A keyword's value as a map; a malformed one says nothing. */
export function asMap(value: unknown): SchemaObject {
  return isObject(value) ? value : NO_ENTRIES;
}
