import { asMap, isObject, type SchemaObject } from "../json-schema.js";

/** Stands for the address of a document that has none. Nothing is ever fetched. */
const NO_ADDRESS = "schema://document/";
const SCHEMA_MAPS = new Set([
  "properties",
  "patternProperties",
  "dependentSchemas",
  "dependencies",
  "$defs",
  "definitions",
]);
const DATA_KEYWORDS = new Set(["const", "enum", "default", "examples"]);
const BEFORE_2019 = /draft-0[3-7]/;

/** Finds what `$ref` names within one document: by pointer, `$id` or anchor. */
export class References {
  readonly #root: SchemaObject;
  readonly #bases = new Map<object, string>();
  readonly #addressed = new Map<string, SchemaObject>();
  #indexed = false;

  constructor(root: SchemaObject) {
    this.#root = root;
  }

  /**
   * The schema that `holder.$ref` names, or undefined.
   * @param embedded Whether `holder` may lie under an `$id` other than the root's.
   */
  resolve(holder: SchemaObject, ref: string, embedded: boolean): unknown {
    if (!embedded && !this.#indexed && (ref === "#" || ref.startsWith("#/"))) {
      return this.#follow(this.#root, ref.slice(1));
    }
    this.#index();
    const address = resolveAddress(ref, this.#bases.get(holder) ?? NO_ADDRESS);
    if (address === undefined) return undefined;
    const [document = "", fragment = ""] = address.split("#");
    if (fragment !== "" && !fragment.startsWith("/")) return this.#addressed.get(address);
    return this.#follow(this.#addressed.get(document), fragment);
  }

  #follow(start: unknown, pointer: string): unknown {
    let value = start;
    for (const segment of decode(pointer).split("/").slice(1)) {
      const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
      if (typeof value !== "object" || value === null || !Object.hasOwn(value, key))
        return undefined;
      value = (value as SchemaObject)[key];
      // References inside the target are relative to this `$id`.
      if (typeof asMap(value).$id === "string") this.#index();
    }
    return value;
  }

  #index(): void {
    if (this.#indexed) return;
    this.#indexed = true;
    const { $schema, definitions } = this.#root;
    const refHidesId = typeof $schema === "string" ? BEFORE_2019.test($schema) : !!definitions;
    this.#addressed.set(NO_ADDRESS, this.#root);
    const pending: [unknown, string][] = [[this.#root, NO_ADDRESS]];
    for (const [value, outerBase] of pending) {
      if (typeof value !== "object" || value === null || this.#bases.has(value)) continue;
      const base = isObject(value) ? this.#register(value, outerBase, refHidesId) : outerBase;
      this.#bases.set(value, base);
      for (const [key, child] of Object.entries(value)) {
        if (DATA_KEYWORDS.has(key)) continue;
        pending.push([SCHEMA_MAPS.has(key) ? Object.values(asMap(child)) : child, base]);
      }
    }
  }

  /** Files `schema` under its addresses and returns the base for what it holds. */
  #register(schema: SchemaObject, outerBase: string, refHidesId: boolean): string {
    let base = outerBase;
    const hidden = refHidesId && schema.$ref !== undefined && schema !== this.#root;
    if (typeof schema.$id === "string" && !hidden) {
      const address = resolveAddress(schema.$id, outerBase)?.replace(/#$/, "");
      if (address !== undefined) {
        this.#addressed.set(address, schema);
        base = address.split("#")[0] ?? address;
      }
    }
    for (const anchor of [schema.$anchor, schema.$dynamicAnchor]) {
      if (typeof anchor === "string") this.#addressed.set(`${base}#${anchor}`, schema);
    }
    return base;
  }
}

function resolveAddress(reference: string, base: string): string | undefined {
  if (reference.startsWith("#")) return base + reference;
  return URL.parse(reference, base)?.href;
}

function decode(pointer: string): string {
  try {
    return decodeURIComponent(pointer);
  } catch {
    // Generators often leave a `%` in a name unescaped.
    return pointer;
  }
}
