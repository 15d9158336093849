import { aliasesFor } from "@x/sdk-names";
import { asList, isObject, type JsonSchema, type Tool } from "./json-schema.js";
import { checkDocs, type Docs, Notes } from "./notes.js";
import { Printer } from "./printer.js";
import { type ReadOptions, readSchema } from "./read-schema.js";
import { isReservedWord } from "./reserved-words.js";
import { returnTypeOf } from "./return-type.js";
import { inline, joinNotes } from "./syntax.js";
import { lineComment, propertyKey, stringLiteral } from "./text.js";
import { NEVER, type Type, UNKNOWN, withoutNotes } from "./type.js";
import { TypeTable } from "./type-table.js";

export interface ToolsToDtsOptions {
  /** Defaults to `"full"`. */
  readonly docs?: Docs | undefined;
  /** The schema inferred from a tool's results so far. Both names are the originals. */
  readonly learned?: ((server: string, tool: string) => JsonSchema | undefined) | undefined;
  /** Which tools to declare. Aliases stay those of the whole catalog. */
  readonly only?: ((server: string, tool: string) => boolean) | undefined;
}

interface Member {
  readonly name: string;
  readonly alias: string;
}

interface Signature extends Member {
  readonly note: string;
  /** Undefined when the tool takes nothing. */
  readonly input: Type | undefined;
  readonly output: Type;
  readonly observed: boolean;
}

interface Server extends Member {
  readonly signatures: readonly Signature[];
}

/** Declares `sdk.<server>.<tool>(args)` for each tool. A malformed tool degrades only itself. */
export function toolsToDts(
  servers: Readonly<Record<string, readonly Tool[]>>,
  options: ToolsToDtsOptions = {},
): string {
  const { docs = "full" } = options;
  checkDocs(docs);
  if (!isObject(servers)) throw new TypeError("servers must map each server's name to its tools");
  const reading = { table: new TypeTable(), notes: new Notes(docs), literal: false };
  const aliases = aliasesFor(Object.keys(servers));
  const declared: Server[] = [];
  const roots: Type[] = [];
  for (const [name, tools] of Object.entries(servers)) {
    const signatures = readServer(name, asList(tools), options, reading);
    if (signatures.length === 0) continue;
    declared.push({ name, alias: aliases.get(name) ?? name, signatures });
    for (const { input, output } of signatures) roots.push(input ?? UNKNOWN, output);
  }
  return printNamespace(declared, new Printer(reading.table, roots, ""));
}

function readServer(
  server: string,
  entries: readonly unknown[],
  { only, learned }: ToolsToDtsOptions,
  reading: ReadOptions,
): Signature[] {
  const tools = entries.filter(isTool);
  const wanted = only ? tools.filter((tool) => only(server, tool.name)) : tools;
  if (wanted.length === 0) return [];
  const aliases = aliasesFor(tools.map((tool) => tool.name));
  const signatures: Signature[] = [];
  for (const tool of wanted) {
    const { name } = tool;
    const alias = aliases.get(name);
    // Of several tools with one name, the first counts.
    if (alias === undefined) continue;
    aliases.delete(name);
    const { source, schema } = returnTypeOf(tool, learned?.(server, name));
    signatures.push({
      name,
      alias,
      note: reading.notes.forTool(tool.description ?? tool.title),
      input: readInput(tool.inputSchema, reading),
      output: source === "unknown" ? UNKNOWN : readSchema(schema, reading),
      observed: source === "learned",
    });
  }
  return signatures;
}

function isTool(entry: unknown): entry is Tool {
  return isObject(entry) && typeof entry.name === "string";
}

function readInput(schema: unknown, reading: ReadOptions): Type | undefined {
  const type = readSchema(schema, reading);
  if (type.kind === "object" && type.fields.length === 0 && (type.rest ?? NEVER) === NEVER) {
    return undefined;
  }
  // Arguments are an object whatever the schema says, and a broken one must not forbid the call.
  const unusable = type === UNKNOWN || type === NEVER || (type.family ?? "object") !== "object";
  return unusable ? reading.table.object([], UNKNOWN) : type;
}

function printNamespace(servers: readonly Server[], printer: Printer): string {
  const lines = ["declare namespace sdk {"];
  const taken = new Set(servers.map((server) => server.alias));
  const exports: string[] = [];
  let renamed = false;
  for (const { name, alias, signatures } of servers) {
    let constant = alias;
    while (isReservedWord(constant) || (constant !== alias && taken.has(constant))) constant += "_";
    exports.push(constant === alias ? alias : `${constant} as ${alias}`);
    if (hasBracketedForm(name, alias)) exports.push(`${constant} as ${stringLiteral(name)}`);
    renamed ||= constant !== name;
    lines.push(`const ${constant}:{`);
    for (const signature of signatures) printTool(lines, constant, signature, printer);
    lines.push("}");
    for (const declaration of printer.takeDeclarations()) lines.push(declaration);
  }
  // Once a namespace has an export list, only what is on it is exported.
  if (renamed) lines.push(`export {${exports.join(",")}}`);
  lines.push("}", "");
  return lines.join("\n");
}

function printTool(lines: string[], server: string, tool: Signature, printer: Printer): void {
  const { name, alias, input, output } = tool;
  const args = input && printer.print(input, `${lastWord(alias)}Args`);
  const result = printer.print(output, `${lastWord(alias)}Result`);
  const note = joinNotes(tool.note, args?.note ?? "");
  if (note !== "") lines.push(lineComment(note));
  const parameter = `args${!input || acceptsNothing(input) ? "?" : ""}:${args?.text ?? "{}"}`;
  // Unquoted, `new(…)` would declare a constructor.
  const key = alias === "new" ? '"new"' : propertyKey(alias);
  lines.push(
    `${key}(${parameter}):Promise<${inline(result)}>${tool.observed ? " // observed" : ""}`,
  );
  if (hasBracketedForm(name, alias)) lines.push(`${stringLiteral(name)}:typeof ${server}.${alias}`);
}

function lastWord(name: string): string {
  return /[A-Za-z][a-z]*$/.exec(name.slice(-32))?.[0] ?? "";
}

/** `then` and the like have only their alias: the language would call them unasked. */
function hasBracketedForm(name: string, alias: string): boolean {
  return name !== alias && name !== "then" && name !== "toJSON" && name !== "__proto__";
}

/** Whether `{}` is a valid argument. */
function acceptsNothing(noted: Type, seen = new Map<Type, boolean>()): boolean {
  const type = withoutNotes(noted);
  if (type.kind === "object") return type.fields.every((field) => field.optional);
  let accepts = seen.get(type);
  if (accepts !== undefined) return accepts;
  const test = (member: Type) => acceptsNothing(member, seen);
  if (type.kind === "union") accepts = type.members.some(test);
  else if (type.kind === "intersection") accepts = type.members.every(test);
  else accepts = type.kind === "recursive" ? test(type.target ?? UNKNOWN) : type === UNKNOWN;
  seen.set(type, accepts);
  return accepts;
}
