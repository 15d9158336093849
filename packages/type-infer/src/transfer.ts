import { isObject } from "./layout.js";
import { decode, FORMAT_VERSION, type Shape } from "./shape.js";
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

/** What is known of the given tools, as a sorted JSON document to commit. */
export function exportTypes(store: TypeStore, tools: Iterable<SharedTool>): string {
  const types: Entry[] = [];
  for (const key of tools) {
    const shape = store.shape(key);
    if (shape)
      types.push({ server: key.server, tool: key.tool, definition: key.definition, shape });
  }
  types.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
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
  for (const { server, tool, definition, shape } of parseDocument(text)) {
    const key = keys.get(nameOf({ server, tool }));
    if (key?.definition === definition) {
      report[store.merge(key, shape) ? "imported" : "unchanged"].push({ server, tool });
    } else {
      report.skipped.push({ server, tool, reason: key ? "definition differs" : "unknown tool" });
    }
  }
  return report;
}

function refuse(problem: string): never {
  throw new Error(`Cannot import types: ${problem}`);
}

function parseDocument(text: string): Entry[] {
  if (text.length > MAX_CHARACTERS) refuse("the file is larger than 32 MB.");
  let document: unknown;
  try {
    document = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    refuse("the file is not valid JSON.");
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
  if (version !== FORMAT_VERSION || !Array.isArray(types))
    refuse('"version" or "types" is missing.');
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
