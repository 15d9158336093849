import { asMap, isObject, type JsonSchema, type SchemaObject, type Tool } from "./json-schema.js";
import { parseType } from "./parse/parse-type.js";
import { Notes } from "./read/notes.js";
import { readSchema } from "./read/read-schema.js";
import {
  alternativesOf,
  type Field,
  NULL,
  STRING,
  type Type,
  UNKNOWN,
  withoutNotes,
} from "./types/type.js";
import { TypeTable } from "./types/type-table.js";

export interface ToolReturnType {
  readonly source: "meta" | "outputSchema" | "learned" | "unknown";
  readonly schema: JsonSchema;
}

/** Keys under which frameworks wrap whatever text a tool returns, JSON included. */
const WRAPPER_KEY = /^(?:results?|content|text|output|data|response|body|json|value|payload)$/i;

/**
 * What a call of `tool` gives a script: `_meta.tsReturnType`, else `outputSchema`, else `learned`,
 * else anything. Where an `outputSchema` leaves the payload open, `learned` fills it in.
 */
export function returnTypeOf(tool: Tool, learned?: JsonSchema): ToolReturnType {
  const meta = metaSchema(tool);
  if (meta && isSpecific(meta)) return { source: "meta", schema: meta };
  const declared = isObject(tool.outputSchema) ? tool.outputSchema : undefined;
  if (isObject(learned)) {
    const schema = declared ? refine(declared, learned) : learned;
    if (schema) return { source: "learned", schema };
  }
  if (declared) return { source: "outputSchema", schema: declared };
  return meta ? { source: "meta", schema: meta } : { source: "unknown", schema: {} };
}

/** Whether results of `tool` can teach something that its definition does not say. */
export function needsLearning(tool: Tool): boolean {
  const meta = metaSchema(tool);
  if (meta && isSpecific(meta)) return false;
  const declared = typeOf(tool.outputSchema);
  return isOpen(declared, true) || openFields(declared).length > 0;
}

function metaSchema(tool: Tool): SchemaObject | undefined {
  const source = tool._meta?.tsReturnType;
  return typeof source === "string" ? parseType(source) : undefined;
}

/** A hint such as `any[]` must not hide a source that knows more. */
function isSpecific(hint: SchemaObject): boolean {
  return !isOpen(typeOf(hint), false);
}

function typeOf(schema: unknown): Type {
  return readSchema(schema, { table: new TypeTable(), notes: new Notes("none"), mode: "intended" });
}

/** Whether `type` says nothing of the data in it. `orText` counts a string as possible JSON. */
function isOpen(noted: Type, orText: boolean): boolean {
  const type = withoutNotes(noted);
  if (type.kind === "array") return type.prefix.length === 0 && isOpen(type.rest, false);
  if (type.kind === "object")
    return type.fields.length === 0 && isOpen(type.rest ?? UNKNOWN, false);
  if (type.kind !== "union") return type === UNKNOWN || (orText && type === STRING);
  // The other alternatives are how such a tool says "nothing" or "it failed".
  const payloads = type.members.filter((member) => member !== NULL && member !== STRING);
  return payloads.length === 0 ? orText : payloads.every((member) => isOpen(member, false));
}

function openFields(type: Type): Field[] {
  if (type.kind !== "object") return [];
  const alone = type.fields.length === 1;
  return type.fields.filter((field) => isOpen(field.type, alone && WRAPPER_KEY.test(field.name)));
}

/** `declared` with its open parts taken from `learned`, or undefined when that adds nothing. */
function refine(declared: SchemaObject, learned: SchemaObject): SchemaObject | undefined {
  const declaredType = typeOf(declared);
  if (isOpen(declaredType, true)) return learned;
  const open = openFields(declaredType);
  if (open.length === 0) return undefined;
  const seenType = typeOf(learned);
  // A server that breaks its own schema still hands the script what was observed.
  if (seenType.kind !== "object") return learned;
  const seen = new Map(seenType.fields.map((field) => [field.name, field.type]));
  if (open.some((field) => !field.optional && !seen.has(field.name))) return learned;

  const text = JSON.stringify(learned, rebaseReference);
  const observed: SchemaObject = JSON.parse(text);
  const properties = new Map(Object.entries(asMap(declared.properties)));
  let refined = false;
  for (const { name, type } of open) {
    const known = seen.get(name);
    const schema = asMap(observed.properties)[name];
    if (!known || !isObject(schema) || isOpen(known, true)) continue;
    const { description } = asMap(properties.get(name));
    properties.set(name, {
      ...keepUnseen(schema, known, type),
      ...(description ? { description } : {}),
    });
    refined = true;
  }
  if (!refined) return undefined;
  const defs = text.includes('"$ref"') && { $defs: { ...asMap(declared.$defs), observed } };
  return { ...declared, properties: Object.fromEntries(properties), ...defs };
}

/** Keeps references in a learned schema valid once it lies under `$defs.observed`. */
function rebaseReference(key: string, value: unknown): unknown {
  const isLocal = key === "$ref" && typeof value === "string" && value.startsWith("#");
  return isLocal ? `#/$defs/observed${value.slice(1)}` : value;
}

/** A declared `null` or error string stays possible although no call has shown it yet. */
function keepUnseen(schema: SchemaObject, seen: Type, declared: Type): SchemaObject {
  if (declared.kind !== "union") return schema;
  const families = new Set(alternativesOf(seen).map((member) => member.family));
  const unseen = declared.members.filter(({ family }) => family && !families.has(family));
  if (unseen.length === 0) return schema;
  return { anyOf: [schema, ...unseen.map(({ family }) => ({ type: family }))] };
}
