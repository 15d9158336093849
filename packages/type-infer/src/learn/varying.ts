// Finds the places in a result whose shape follows the call's arguments, as a query's rows do.
// Merging those would give a type that no call returns, so they are left open.
import { limitVariants } from "../model/join.js";
import { ANY, type Node, WIDE, widenToAny } from "../model/node.js";
import { isObject, TAG_FIELDS } from "../names/layout.js";

const MAX_ENVELOPE_DEPTH = 3;
const SAMPLED_ROWS = 20;
const MAX_ARGUMENT_CHARACTERS = 20_000;
const SQL = /^\s*(?:select\b[\s\S]*\bfrom\b|with\b[\s\S]*\bselect\b)/i;
const COLUMN_LIST = /^(?:col|field|header|meta|schema)/i;

/** A field's name, or null for a list's elements. */
type Path = (string | null)[];

export interface Place {
  path: Path;
  /** Whether the kind of value varies too, and not only an object's fields. */
  isAnything: boolean;
}

export interface Question {
  /** Whether an argument is a query that picks its own columns. */
  isQuery: boolean;
  /** The words in the arguments' values, in lower case. */
  words(): Set<string>;
  /** The same arguments as last time: then a new shape is a change on the server. */
  isRepeated: boolean;
}

export function questionOf(args: unknown, isRepeated: boolean): Question {
  const values = isObject(args) ? Object.values(args) : [];
  const text = () => JSON.stringify(values).slice(0, MAX_ARGUMENT_CHARACTERS).replace(/\\./g, " ");
  return {
    isQuery: values.some((value) => typeof value === "string" && SQL.test(value.slice(0, 2000))),
    words: () =>
      new Set(
        text()
          .toLowerCase()
          .match(/[\p{L}\d_]+/gu),
      ),
    isRepeated: isRepeated || values.length === 0,
  };
}

const fieldNodes = (nodes: Node[], name: string) =>
  nodes.flatMap(({ variants }) =>
    [...(variants?.values() ?? [])].flatMap(({ fields }) => fields.get(name)?.node ?? []),
  );

/** Call it before `value` is observed. It also gives the places that are open already. */
export function findVarying(
  known: Node[],
  value: unknown,
  question: Question,
  path: Path = [],
): Place[] {
  if (Array.isArray(value)) {
    const items = known.flatMap((node) => node.items ?? []);
    const rows = value.slice(0, SAMPLED_ROWS);
    if (rows.length === 0 || COLUMN_LIST.test(path.at(-1) ?? "")) return [];
    if (rows.every(Array.isArray))
      return question.isQuery ? [{ path: [...path, null], isAnything: true }] : [];
    const varies = rows.every(isObject) && (question.isQuery || follows(items, rows, question));
    return varies ? [{ path: [...path, null], isAnything: false }] : [];
  }
  if (!isObject(value) || path.length >= MAX_ENVELOPE_DEPTH) return [];
  const names = Object.keys(value);
  // `{error}` in place of the usual result is neither a query's answer nor its envelope.
  const isDocument =
    path.length === 0 && names.length > 1 && !names.some((name) => /error|message/i.test(name));
  const inner = names
    .slice(0, SAMPLED_ROWS)
    .flatMap((name) =>
      typeof value[name] === "object"
        ? findVarying(fieldNodes(known, name), value[name], question, [...path, name])
        : [],
    );
  return isDocument && inner.length === 0 && follows(known, [value], question)
    ? [{ path, isAnything: false }]
    : inner;
}

function follows(known: Node[], rows: Record<string, unknown>[], question: Question): boolean {
  if (known.some(({ flags }) => flags & (WIDE | ANY))) return true;
  const tagged = known.flatMap(({ variants }) => [...(variants ?? [])]);
  if (tagged.length === 0 || question.isRepeated) return false;
  const has = (name: string) => tagged.some(([, { fields }]) => fields.has(name));
  const always = [...(tagged[0]?.[1].fields.keys() ?? [])].filter((name) =>
    tagged.every(([, { fields }]) => fields.get(name)?.required),
  );
  const names = [...new Set(rows.flatMap(Object.keys))];
  const gained = names.filter((name) => !has(name)).length;
  const lost = always.filter((name) => !names.includes(name)).length;
  if (gained + lost === 0) return false;

  // A projection: every field was asked for by name, but for the id that comes anyway.
  const asked = names.filter((name) => !/^_?id$/.test(name));
  const words = question.words();
  if (asked.length > 0 && asked.every((name) => words.has(name.toLowerCase()))) return true;

  // Another table or document. Objects that share a tag are a union instead.
  const isUnion = tagged.some(([tag]) =>
    names.some((name) => name !== "status" && TAG_FIELDS.has(name) && tag.startsWith(`${name}=`)),
  );
  const shared = names.length - gained;
  return !isUnion && gained > 0 && lost > 0 && shared * 2 <= Math.min(names.length, always.length);
}

/** Call it once the value has been observed. Returns the number of changes. */
export function openPlaces(root: Node, places: Place[]): number {
  let changes = 0;
  for (const { path, isAnything } of places) {
    const nodes = path.reduce(
      (found, step) =>
        step === null ? found.flatMap((node) => node.items ?? []) : fieldNodes(found, step),
      [root],
    );
    for (const node of nodes.filter(({ flags }) => !(flags & (WIDE | ANY)))) {
      changes++;
      if (isAnything) widenToAny(node);
      else node.flags |= WIDE;
      limitVariants(node);
    }
  }
  return changes;
}
