import assert from "node:assert/strict";
import ts from "@typescript/typescript6";
import type { Tool } from "@x/schema-to-dts";
import { compile } from "./compile.js";

export type Catalog = Record<string, Tool[]>;

interface Schema {
  $ref?: string;
  description?: string;
  properties?: Record<string, unknown>;
  [keyword: string]: unknown;
}

const NESTING = ["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf"];

/** Every subschema in use: a definition that nothing refers to is not. */
function subschemas(root: unknown): Schema[] {
  const found = new Set<unknown>([root]);
  const schemas: Schema[] = [];
  for (const value of found) {
    if (typeof value !== "object" || value === null) continue;
    const schema = value as Schema;
    schemas.push(schema);
    const parts = [
      ...Object.values(schema.properties ?? {}),
      ...NESTING.flatMap((key) => schema[key]),
    ];
    for (const part of parts) found.add(part);
    const path = schema.$ref?.split("/").slice(1);
    found.add(path?.reduce((parent, key) => (parent as Schema | undefined)?.[key], root));
  }
  return schemas;
}

/** Compiles the declarations and asks the compiler for each parameter, nested ones included. */
export function checkParameters(catalog: Catalog, declarations: string) {
  const tools = Object.entries(catalog).flatMap(([server, list]) =>
    list.map((tool) => ({ server, tool })),
  );
  const probes = tools.map(
    ({ server, tool }, i) =>
      `type P${i}=Parameters<typeof sdk[${JSON.stringify(server)}][${JSON.stringify(tool.name)}]>[0]`,
  );
  const { checker, files } = compile([declarations + probes.join("\n")]);
  const [compiled] = files;
  assert.ok(compiled);
  const aliases = compiled.file.statements.filter(ts.isTypeAliasDeclaration);
  assert.equal(aliases.length, tools.length);
  let total = 0;
  let lost = 0;
  tools.forEach(({ tool }, i) => {
    const declared = keysWithin(checker, checker.getTypeAtLocation(aliases[i] as ts.Node));
    const names = subschemas(tool.inputSchema).flatMap(({ properties }) =>
      Object.keys(properties ?? {}),
    );
    total += names.length;
    lost += names.filter((name) => !declared.has(name)).length;
  });
  return { errors: compiled.errors.length, total, lost };
}

function keysWithin(checker: ts.TypeChecker, root: ts.Type): Set<string> {
  const keys = new Set<string>();
  const types = new Set([root]);
  for (const type of types) {
    let parts: readonly ts.Type[] = [];
    if (type.isUnionOrIntersection()) parts = type.types;
    else if (checker.isArrayType(type) || checker.isTupleType(type)) {
      parts = checker.getTypeArguments(type as ts.TypeReference);
    } else if (type.flags & ts.TypeFlags.Object) {
      const properties = type.getProperties();
      for (const { name } of properties) keys.add(name);
      const indexed = checker.getIndexInfosOfType(type).map((info) => info.type);
      parts = [...properties.map((property) => checker.getTypeOfSymbol(property)), ...indexed];
    }
    for (const part of parts) types.add(part);
  }
  return keys;
}

/** Looks for each distinct sentence of every description in the declarations. */
export function checkSentences(catalog: Catalog, declarations: string) {
  const flatten = (text: string) => text.replace(/\s+/g, " ").replaceAll("*\\/", "*/").trim();
  const text = flatten(declarations);
  const sentences = new Set(
    Object.values(catalog)
      .flat()
      .flatMap((tool) => [tool, ...subschemas(tool.inputSchema), ...subschemas(tool.outputSchema)])
      .flatMap(({ description }) => flatten(description ?? "").split(/(?<=[.!?]) /)),
  );
  return {
    total: sentences.size,
    lost: [...sentences].filter((each) => !text.includes(each)).length,
  };
}
