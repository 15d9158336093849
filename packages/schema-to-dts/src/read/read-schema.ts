import { asList, isObject, type SchemaObject } from "../json-schema.js";
import { Intersector } from "../types/intersect.js";
import { BOOLEAN, NEVER, NULL, NUMBER, STRING, type Type, UNKNOWN } from "../types/type.js";
import type { TypeTable } from "../types/type-table.js";
import { Definitions } from "./definitions.js";
import * as Topic from "./keywords.js";
import { HAS_DEFAULT, type Notes } from "./notes.js";
import { readArray, readObject, readValue } from "./read-structure.js";
import type { Reader, ReadMode } from "./reader.js";

const MAX_DEPTH = 100;
const MAX_SUBSCHEMAS = 100_000;
/** In the order in which they are printed. */
const EVERY_TYPE = ["object", "array", "string", "number", "boolean", "null"];

const SCALARS = new Map<unknown, Type>([
  ["string", STRING],
  ["number", NUMBER],
  ["integer", NUMBER],
  ["boolean", BOOLEAN],
  ["null", NULL],
]);

export interface ReadOptions {
  readonly table: TypeTable;
  readonly notes: Notes;
  readonly mode: ReadMode;
}

/** The type of the values that `schema` accepts. What cannot be understood is `unknown`. */
export function readSchema(schema: unknown, options: ReadOptions): Type {
  try {
    const reader = new SchemaReader(schema, options, true);
    const type = reader.readDocument();
    return reader.definitions?.sharedWrongly
      ? new SchemaReader(schema, options, false).readDocument()
      : type;
  } catch {
    // Such as a `default` too deep for JSON.stringify. It must not cost other tools their types.
    return options.table.noted(UNKNOWN, "omitted: unreadable schema");
  }
}

/** Reads one document. */
class SchemaReader implements Reader {
  readonly table: TypeTable;
  readonly mode: ReadMode;
  readonly root: unknown;
  definitions: Definitions | undefined;
  readonly #notes: Notes;
  readonly #shareRecursive: boolean;
  #intersector: Intersector | undefined;
  #depth = 0;
  #subschemas = 0;
  #sawInnerId = false;

  constructor(root: unknown, options: ReadOptions, shareRecursive: boolean) {
    this.table = options.table;
    this.mode = options.mode;
    this.#notes = options.notes;
    this.root = root;
    this.#shareRecursive = shareRecursive;
  }

  readDocument(): Type {
    const type = this.read(this.root);
    return this.definitions ? this.definitions.finish(this.root, type) : type;
  }

  /** @param outerType The `type` keyword of a schema that applies to the same value. */
  read(schema: unknown, key = "", outerType?: unknown): Type {
    if (!isObject(schema)) return schema === false ? NEVER : UNKNOWN;
    const topics = Topic.topicsOf(schema);
    // Most subschemas are a scalar with at most a description and some bounds.
    const scalar = (topics & ~Topic.CONSTRAINED) === 0 ? SCALARS.get(schema.type) : undefined;
    const type =
      scalar ?? this.nested(() => this.#readCompound(schema, schema.type ?? outerType, topics));
    let { description } = schema;
    // The title of a constant is the label of a choice; other titles only repeat a name.
    if (topics & Topic.VALUES && "const" in schema && !schema.type) description ??= schema.title;
    let note = typeof description === "string" ? this.#notes.forDescription(description, key) : "";
    if (topics & Topic.CONSTRAINED) note = this.#notes.withConstraints(note, schema);
    if (this.mode === "lenient" && schema.default !== undefined) note = HAS_DEFAULT;
    return this.table.noted(type, note);
  }

  #readCompound(schema: SchemaObject, declared: unknown, topics: number): Type {
    if (topics & Topic.IDENTIFIED && schema !== this.root) this.#sawInnerId = true;
    let type = this.#readOwn(schema, declared, topics);
    if (topics & Topic.COMBINED) type = this.#combine(type, schema, declared);
    if (topics & Topic.NULLABLE && schema.nullable === true) type = this.table.union([type, NULL]);
    // Definitions read earlier can nest deeper than this reading did.
    return type.depth > MAX_DEPTH * 2 ? this.omitted() : type;
  }

  nested(read: () => Type): Type {
    if (this.#depth >= MAX_DEPTH || ++this.#subschemas > MAX_SUBSCHEMAS) return this.omitted();
    this.#depth++;
    const type = read();
    this.#depth--;
    return type;
  }

  omitted(): Type {
    return this.table.noted(UNKNOWN, "omitted: too deep or too large");
  }

  #readOwn(schema: SchemaObject, declared: unknown, topics: number): Type {
    if (topics & Topic.VALUES) {
      const values = schema.const !== undefined ? [schema.const] : schema.enum;
      if (Array.isArray(values)) return this.#readValues(values, declared);
    }
    if (typeof declared === "string") return this.#readAs(declared, schema, topics);
    let names = asList(declared);
    if (names.length > EVERY_TYPE.length + 1) return UNKNOWN;
    if (names.length === 0) {
      if (!(topics & (Topic.OBJECT | Topic.ARRAY))) return UNKNOWN;
      const implied = topics & Topic.OBJECT ? "object" : "array";
      names = this.mode === "intended" ? [implied] : EVERY_TYPE;
    }
    return this.table.union([...new Set(names)].map((name) => this.#readAs(name, schema, topics)));
  }

  #readValues(values: readonly unknown[], declared: unknown): Type {
    const types = values.map((value) => readValue(this, value));
    // Some schemas list the values of an array's elements on the array itself.
    if (this.mode === "lenient" && declared === "array") types.push(this.table.array(UNKNOWN));
    // A generator that writes `type: "string"` beside numbers or null means the values.
    if (this.mode !== "literal" || declared === undefined) return this.table.union(types);
    return this.#intersect(this.table.union(types), this.read({ type: declared }));
  }

  #readAs(name: unknown, schema: SchemaObject, topics: number): Type {
    if (name === "object") return readObject(this, schema, topics);
    if (name === "array") return readArray(this, schema);
    if (name === "string" && topics & Topic.CONTENT)
      return this.table.jsonText(this.read(schema.contentSchema), readerOf(schema));
    return SCALARS.get(name) ?? UNKNOWN;
  }

  #combine(own: Type, schema: SchemaObject, declared: unknown): Type {
    let type = own;
    if (typeof schema.$ref === "string") {
      this.definitions ??= new Definitions(this, this.#shareRecursive);
      type = this.#intersect(this.definitions.read(schema, schema.$ref, this.#sawInnerId), type);
    }
    for (const part of asList(schema.allOf)) type = this.#narrow(type, [part], declared);
    type = this.#narrow(type, schema.anyOf, declared);
    type = this.#narrow(type, schema.oneOf, declared);
    if (schema.if !== undefined && schema.then !== undefined && schema.else !== undefined) {
      type = this.#narrow(type, [{ allOf: [schema.if, schema.then] }, schema.else], declared);
    }
    const { not } = schema;
    return not === true || (isObject(not) && Object.keys(not).length === 0) ? NEVER : type;
  }

  #narrow(type: Type, alternatives: unknown, declared: unknown): Type {
    if (!Array.isArray(alternatives) || alternatives.length === 0) return type;
    const types = alternatives.map((alternative) => this.read(alternative, "", declared));
    return this.#intersect(type, this.table.union(types));
  }

  #intersect(a: Type, b: Type): Type {
    if (a === UNKNOWN) return b;
    this.#intersector ??= new Intersector(this.table);
    return this.#intersector.intersect(a, b);
  }
}

const READER = /^text\/plain; reader=(json|csv|table|yaml|xml|toon|lines)(-all)?$/;

/** A learned type names the reader of a text in its media type. */
function readerOf({ contentMediaType }: SchemaObject): string | undefined {
  const [, name, all] =
    (typeof contentMediaType === "string" && READER.exec(contentMediaType)) || [];
  if (name === "lines") return '.split("\\n")';
  return name && `parse.${name}${all ? "(text,{all:true})" : ""}`;
}
