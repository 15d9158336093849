import type { JsonSchema } from "./json-schema.js";

const MAX_LINES = 5;

/** The alternatives of a schema, one type each, with references followed. None if it is open. */
function membersOf(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  if (schema.$ref) return membersOf(root.$defs?.[schema.$ref.slice("#/$defs/".length)] ?? {}, root);
  if (schema.anyOf) return schema.anyOf.flatMap((member) => membersOf(member, root));
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ type }));
  return schema.type ? [schema] : [];
}

function describe(members: JsonSchema[]): string {
  const names = members.flatMap(({ type, enum: values }) => values?.map((v) => `"${v}"`) ?? type);
  return [...new Set(names)].join(" | ");
}

const tagsOf = (schema: JsonSchema | undefined) => (schema?.const ? [schema.const] : schema?.enum);

/** The member of the new schema that an old one became. In a tagged union it has the same tag. */
function successor(old: JsonSchema, members: JsonSchema[]): JsonSchema | undefined {
  const sameType = members.filter(({ type }) => type === old.type);
  if (sameType.length < 2) return sameType[0];
  return sameType.find(({ properties }) => {
    if (!properties || !old.properties) return !properties === !old.properties;
    return Object.entries(old.properties).every(([name, field]) => {
      const tags = tagsOf(field);
      return !tags || (tagsOf(properties[name]) ?? tags).includes(tags[0] as string);
    });
  });
}

/**
 * The ways in which a script written for one inferred schema could fail on a later one, as a few
 * lines by path. New fields, and open values that became known, are no drift.
 */
export function describeDrift(before: JsonSchema, after: JsonSchema): string[] {
  const lines = new Set<string>();
  const compared = new Set<JsonSchema>();

  function compare(oldSchema: JsonSchema, newSchema: JsonSchema, path: string): void {
    const olds = membersOf(oldSchema, before);
    const news = membersOf(newSchema, after);
    if (olds.length === 0 || news.length === 0) return;
    const isNew = ({ type, enum: values }: JsonSchema) =>
      !olds.some((old) => old.type === type && (!old.enum || old.enum.length === values?.length));
    if (news.some(isNew)) lines.add(`${path}: was ${describe(olds)}, now ${describe(news)}`);
    for (const old of olds) {
      const next = successor(old, news);
      if (next && !compared.has(old)) compareParts(old, next, path);
    }
  }

  function compareParts(old: JsonSchema, next: JsonSchema, path: string): void {
    compared.add(old);
    for (const [name, field] of Object.entries(old.properties ?? {})) {
      const step = /^[A-Za-z_$][\w$]*$/.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
      if (old.required?.includes(name) && !next.required?.includes(name)) {
        lines.add(`${path}${step}: was always present, now sometimes missing`);
      }
      compare(field, next.properties?.[name] ?? {}, path + step);
    }
    for (const [index, item] of (old.prefixItems ?? []).entries()) {
      compare(item, next.prefixItems?.[index] ?? (next.items || {}), `${path}[${index}]`);
    }
    compare(old.items || {}, next.items || {}, `${path}[]`);
    compare(old.additionalProperties ?? {}, next.additionalProperties ?? {}, `${path}[*]`);
    // Digits are only one of the values that a text can have, and readers are told apart by the type.
    if (old.contentSchema?.type === "number" || old.contentMediaType?.startsWith("text/")) return;
    if (old.contentSchema && !next.contentSchema) lines.add(`${path}: no longer always holds JSON`);
    compare(old.contentSchema ?? {}, next.contentSchema ?? {}, `JSON.parse(${path})`);
  }

  compare(before, after, "result");
  const all = [...lines];
  if (all.length <= MAX_LINES + 1) return all;
  return [...all.slice(0, MAX_LINES), `and ${all.length - MAX_LINES} more changes`];
}
