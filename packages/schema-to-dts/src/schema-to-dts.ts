import { isIdentifierName } from "@x/sdk-names";
import type { JsonSchema } from "./json-schema.js";
import { Printer } from "./print/printer.js";
import { RESERVED_WORDS, TYPE_WORDS } from "./print/reserved-words.js";
import { type Docs, Notes } from "./read/notes.js";
import { readSchema } from "./read/read-schema.js";
import { TypeTable } from "./types/type-table.js";

export interface SchemaToDtsOptions {
  /** The name of the type. Helper types start with it too. */
  readonly name: string;
  /** Defaults to `"full"`. */
  readonly docs?: Docs | undefined;
}

/** Declares the type `name`, to which every value that `schema` accepts is assignable. */
export function schemaToDts(schema: JsonSchema, options: SchemaToDtsOptions): string {
  const { name, docs } = options;
  const isReserved = RESERVED_WORDS.has(name) || TYPE_WORDS.has(name);
  if (typeof name !== "string" || !isIdentifierName(name) || isReserved) {
    throw new TypeError(`${JSON.stringify(name)} cannot be the name of a type`);
  }
  const table = new TypeTable();
  const type = readSchema(schema, { table, notes: new Notes(docs), mode: "literal" });
  const printer = new Printer(table, [type], name);
  return [printer.declare(name, type), ...printer.takeDeclarations(), ""].join("\n");
}
