export type GuestFormat = "json" | "csv" | "table" | "yaml" | "xml" | "toon";

const SOURCES: Record<GuestFormat, () => Promise<{ default: string }>> = {
  json: () => import("./guest/json.js?guest"),
  csv: () => import("./guest/csv.js?guest"),
  table: () => import("./guest/table.js?guest"),
  yaml: () => import("./guest/yaml.js?guest"),
  xml: () => import("./guest/xml.js?guest"),
  toon: () => import("./guest/toon.js?guest"),
};

/** The names under `parse` and under `format`. */
export const GUEST_FORMATS: Record<"parse" | "format", GuestFormat[]> = {
  parse: Object.keys(SOURCES) as GuestFormat[],
  format: ["csv", "yaml"],
};

/** A self-contained expression that evaluates to `{ parse, format? }` for one format. */
export async function sourceOf(format: GuestFormat): Promise<string> {
  if (!Object.hasOwn(SOURCES, format)) throw new TypeError(`There is no format "${format}"`);
  return (await SOURCES[format]()).default;
}
