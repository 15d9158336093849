import { isIdentifierName } from "@x/sdk-names";
import type { JsonSchema } from "./json-schema.js";
import { checkDocs, type Docs, Notes } from "./notes.js";
import { Printer } from "./printer.js";
import { readSchema } from "./read-schema.js";
import { isReservedTypeName } from "./reserved-words.js";
import { TypeTable } from "./type-table.js";

export interface SchemaToDtsOptions {
  /** The name of the type. Helper types start with it too. */
  readonly name: string;
  /** Defaults to `"full"`. */
  readonly docs?: Docs | undefined;
}

/** Declares the type `name`, to which every value that `schema` accepts is assignable. */
export function schemaToDts(schema: JsonSchema, options: SchemaToDtsOptions): string {
  const { name, docs = "full" } = options;
  checkDocs(docs);
  if (typeof name !== "string" || !isIdentifierName(name) || isReservedTypeName(name)) {
    throw new TypeError(`${JSON.stringify(name)} cannot be the name of a type`);
  }
  const table = new TypeTable();
  const type = readSchema(schema, { table, notes: new Notes(docs), literal: true });
  const printer = new Printer(table, [type], name);
  return [printer.declare(name, type), ...printer.takeDeclarations(), ""].join("\n");
}
