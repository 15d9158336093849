import { mergeShapes } from "../infer.js";
import { decode, FORMAT_VERSION, type Shape } from "../model/shape.js";
import { isObject } from "../names/layout.js";
import type { TypeKey, TypeStore } from "./type-store.js";

const FORMAT = "learned-types";
const MAX_CHARACTERS = 32 * 2 ** 20;

/** A tool as this machine keys it, with a `definition` that is the same on every machine. */
export interface SharedTool extends TypeKey {
  /** Written to the document as it is: a hash of the tool's definition, say. */
  definition: string;
}

interface Named {
  server: string;
  tool: string;
}

export interface ImportReport {
  /** Taught the store something. */
  imported: Named[];
  /** Known already. */
  unchanged: Named[];
  /** Not among the given tools, or learned from another definition of the tool. */
  skipped: (Named & { reason: "unknown tool" | "definition differs" })[];
}

type Entry = Named & { definition: string; shape: Shape };

const nameOf = ({ server, tool }: Named) => JSON.stringify([server, tool]);

const idOf = (entry: Entry) => nameOf(entry) + entry.definition;

/**
 * What is known of the given tools, as a sorted JSON document to commit. All that is in the
 * document `existing` is kept, also for other definitions of a tool; a fault in it throws.
 */
export function exportTypes(
  store: TypeStore,
  tools: Iterable<SharedTool>,
  existing?: string,
): string {
  const entries = new Map<string, Entry>();
  const add = (entry: Entry) => {
    const known = entries.get(idOf(entry));
    entries.set(
      idOf(entry),
      known ? { ...known, shape: mergeShapes(known.shape, entry.shape) } : entry,
    );
  };
  if (existing !== undefined) for (const entry of parseDocument(existing, "merge")) add(entry);
  for (const key of tools) {
    const shape = store.shape(key);
    if (shape) add({ server: key.server, tool: key.tool, definition: key.definition, shape });
  }
  const types = [...entries.values()].sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
  return `${JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, types }, null, "\t")}\n`;
}

/** Merges an exported document into the store. A document with any fault throws, and changes nothing. */
export function importTypes(
  store: TypeStore,
  text: string,
  tools: Iterable<SharedTool>,
): ImportReport {
  const keys = new Map([...tools].map((key) => [nameOf(key), key]));
  const report: ImportReport = { imported: [], unchanged: [], skipped: [] };
  for (const { server, tool, definition, shape } of parseDocument(text, "import")) {
    const key = keys.get(nameOf({ server, tool }));
    if (key?.definition === definition) {
      report[store.merge(key, shape) ? "imported" : "unchanged"].push({ server, tool });
    } else {
      report.skipped.push({ server, tool, reason: key ? "definition differs" : "unknown tool" });
    }
  }
  // A document may hold several definitions of a tool, and one that fits is enough.
  const matched = new Set([...report.imported, ...report.unchanged].map(nameOf));
  return { ...report, skipped: report.skipped.filter((entry) => !matched.has(nameOf(entry))) };
}

function parseDocument(text: string, action: "import" | "merge"): Entry[] {
  function refuse(problem: string): never {
    throw new Error(`Cannot ${action} types: ${problem}`);
  }
  if (text.length > MAX_CHARACTERS) refuse("the file is larger than 32 MB.");
  let document: unknown;
  try {
    document = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    refuse(`the file is not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
  if (!isObject(document) || document.format !== FORMAT) {
    refuse("the file is not an export of learned types.");
  }
  const { version, types } = document;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    refuse(
      `the file has format version ${version}; this release reads ${FORMAT_VERSION}. Upgrade to use it.`,
    );
  }
  if (version === undefined) refuse('"version" is missing.');
  if (version !== FORMAT_VERSION) refuse(`"version" must be the number ${FORMAT_VERSION}.`);
  if (!Array.isArray(types)) refuse('"types" must be an array.');
  for (const [index, entry] of types.entries()) {
    const names = isObject(entry) ? [entry.server, entry.tool, entry.definition] : [undefined];
    if (names.some((name) => typeof name !== "string")) {
      refuse(`types[${index}] needs "server", "tool" and "definition" as strings.`);
    }
    try {
      decode(entry.shape);
    } catch (error) {
      refuse(`types[${index}]: ${(error as Error).message}`);
    }
  }
  return types;
}
