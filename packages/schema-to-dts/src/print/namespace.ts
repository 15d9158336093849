import { lineComment, propertyKey, stringLiteral } from "../text.js";
import { type Type, UNKNOWN, withoutNotes } from "../types/type.js";
import type { TypeTable } from "../types/type-table.js";
import { Printer } from "./printer.js";
import { RESERVED_WORDS } from "./reserved-words.js";
import { inline, joinNotes } from "./syntax.js";
import { nounOf } from "./type-names.js";

interface Member {
  readonly name: string;
  readonly alias: string;
}

export interface Signature extends Member {
  readonly note: string;
  /** Undefined when the tool takes nothing. */
  readonly input: Type | undefined;
  readonly output: Type;
  readonly observed: boolean;
}

export interface Server extends Member {
  readonly signatures: readonly Signature[];
}

/** Saves five tokens a tool, which in a long list is worth the indirection. */
const SHORTHAND =
  "type F<Args={},Result=unknown>={} extends Args?(args?:Args)=>Promise<Result>:(args:Args)=>Promise<Result>";
const MIN_TOOLS_FOR_SHORTHAND = 20;

/** Each server is a constant of an object type, since its keys, unlike functions, can be any text. */
export function printNamespace(servers: readonly Server[], table: TypeTable): string {
  const tools = servers.flatMap((server) => server.signatures);
  const roots = tools.flatMap(({ input, output }) => (input ? [input, output] : [output]));
  const printer = new Printer(table, roots, "");
  const short = tools.length >= MIN_TOOLS_FOR_SHORTHAND;
  const lines = short ? ["declare namespace sdk {", SHORTHAND] : ["declare namespace sdk {"];
  const taken = new Set(servers.map((server) => server.alias));
  const exports: string[] = [];
  let renamed = false;
  for (const server of servers) {
    const { name, alias } = server;
    let constant = alias;
    while (RESERVED_WORDS.has(constant) || (constant !== alias && taken.has(constant)))
      constant += "_";
    exports.push(constant === alias ? alias : `${constant} as ${alias}`);
    if (hasBracketedForm(server)) exports.push(`${constant} as ${stringLiteral(name)}`);
    renamed ||= constant !== alias || hasBracketedForm(server);
    const members = server.signatures.map((tool) => printTool(tool, constant, printer, short));
    // Shared types come first, so that a reader has met a name before its use.
    for (const line of [...printer.takeDeclarations(), `const ${constant}:{`, ...members, "}"])
      lines.push(line);
  }
  // Once a namespace has an export list, only what is on it is exported.
  if (renamed) lines.push(`export {${exports.join(",")}}`);
  lines.push("}\n");
  return lines.join("\n");
}

function printTool(tool: Signature, server: string, printer: Printer, short: boolean): string {
  const { name, alias, input, output } = tool;
  const args = input && printer.print(input, "");
  const result = output === UNKNOWN ? undefined : inline(printer.print(output, nounOf(alias)));
  const argsText = args?.text ?? "{}";
  // Unquoted, `new(…)` would declare a constructor.
  const key = alias === "new" ? '"new"' : propertyKey(alias);
  let text = key;
  if (!short) {
    const optional = !input || acceptsNothing(input, new Map());
    text += `(args${optional ? "?" : ""}:${argsText}):Promise<${result ?? "unknown"}>`;
  } else if (result) text += `:F<${argsText},${result}>`;
  else text += args ? `:F<${argsText}>` : ":F";
  if (tool.observed) text += " // observed";
  if (hasBracketedForm(tool)) {
    // A compiler may know fewer letters than the run time does, so beyond ASCII a key is quoted.
    text += `\n${stringLiteral(name)}:typeof ${server}${key === alias ? `.${key}` : `[${key}]`}`;
  }
  const note = joinNotes(tool.note, args?.note ?? "");
  return note === "" ? text : `${lineComment(note)}\n${text}`;
}

/** `then` and the like have only their alias: the language would call them unasked. */
function hasBracketedForm({ name, alias }: Member): boolean {
  return name !== alias && name !== "then" && name !== "toJSON" && name !== "__proto__";
}

/** Whether `{}` is a valid argument. */
function acceptsNothing(noted: Type, seen: Map<Type, boolean>): boolean {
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
