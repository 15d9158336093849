import { aliasesFor, type NameTable } from "@x/sdk-names";
import { asList, asMap, isObject, type JsonSchema, type Tool } from "./json-schema.js";
import { printNamespace, type Server, type Signature } from "./print/namespace.js";
import { type Docs, Notes } from "./read/notes.js";
import { type ReadOptions, readSchema } from "./read/read-schema.js";
import { returnTypeOf } from "./return-type.js";
import { NEVER, type Type, UNKNOWN, withoutNotes } from "./types/type.js";
import { TypeTable } from "./types/type-table.js";

export interface ToolsToDtsOptions {
  /** Defaults to `"full"`. */
  readonly docs?: Docs | undefined;
  /** The schema inferred from a tool's results so far. Both names are the originals. */
  readonly learned?: ((server: string, tool: string) => JsonSchema | undefined) | undefined;
  /** Which tools to declare. Aliases stay those of the whole catalog. */
  readonly only?: ((server: string, tool: string) => boolean) | undefined;
  /**
   * The aliases of a server's tools or, without an argument, of the servers. A tool that its table
   * lacks is left out. Where there is no table, aliases are computed from `servers`.
   */
  readonly names?: ((server?: string) => NameTable | undefined) | undefined;
}

/** Declares `sdk.<server>.<tool>(args)` for each tool. A malformed tool degrades only itself. */
export function toolsToDts(
  servers: Readonly<Record<string, readonly Tool[]>>,
  options: ToolsToDtsOptions = {},
): string {
  if (!isObject(servers)) throw new TypeError("servers must map each server's name to its tools");
  const reading: ReadOptions = {
    table: new TypeTable(),
    notes: new Notes(options.docs),
    mode: "intended",
  };
  const aliases = options.names?.()?.aliases ?? aliasesFor(Object.keys(servers));
  const declared: Server[] = [];
  for (const [name, tools] of Object.entries(servers)) {
    const signatures = readServer(name, asList(tools), options, reading);
    if (signatures.length > 0)
      declared.push({ name, alias: aliases.get(name) ?? name, signatures });
  }
  return printNamespace(declared, reading.table);
}

function readServer(
  server: string,
  entries: readonly unknown[],
  { only, learned, names }: ToolsToDtsOptions,
  reading: ReadOptions,
): Signature[] {
  const tools = entries.filter(isTool);
  const wanted = only ? tools.filter((tool) => only(server, tool.name)) : tools;
  if (wanted.length === 0) return [];
  const aliases = names?.(server)?.aliases ?? aliasesFor(tools.map((tool) => tool.name));
  const seen = new Set<string>();
  const signatures: Signature[] = [];
  for (const tool of wanted) {
    const { name } = tool;
    const alias = aliases.get(name);
    // Of several tools with one name, the first counts.
    if (alias === undefined || seen.has(name)) continue;
    seen.add(name);
    const { source, schema } = returnTypeOf(tool, learned?.(server, name));
    const output = source === "unknown" ? UNKNOWN : readSchema(schema, reading);
    signatures.push({
      name,
      alias,
      note: reading.notes.forTool(tool.description ?? tool.title),
      input: readInput(tool.inputSchema, reading),
      // A schema that nothing fits is a mistake: the script still receives something.
      output: output === NEVER ? UNKNOWN : output,
      observed: source === "learned",
    });
  }
  return signatures;
}

function isTool(entry: unknown): entry is Tool {
  return isObject(entry) && typeof entry.name === "string";
}

function readInput(schema: unknown, reading: ReadOptions): Type | undefined {
  const { table } = reading;
  const type = readSchema(schema, reading);
  if (type.kind === "object" && type.fields.length === 0) {
    const { additionalProperties, patternProperties } = asMap(schema);
    return additionalProperties || patternProperties ? type : undefined;
  }
  // Arguments are an object whatever the schema says, and a broken one must not forbid the call.
  const bare = withoutNotes(type);
  if (bare !== UNKNOWN && bare !== NEVER && (bare.family ?? "object") === "object") return type;
  return table.noted(table.object([]), type.kind === "noted" ? type.note : "");
}
