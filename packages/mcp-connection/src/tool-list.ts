import { isObject, type JsonObject } from "./json.js";
import type { CallFailure, Tool } from "./types.js";

const MAX_PAGES = 10_000;
const MAX_TOOLS = 100_000;
/** Room for 5,000 tools of 13 KB each. */
const MAX_MIB = 64;
/** Far above real schemas, and far below the depth at which `JSON.stringify` overflows. */
const MAX_DEPTH = 256;
const METHOD_NOT_FOUND = -32601;

/** A listing that cannot be used at all. The message continues "The server …". */
export class ToolListError extends Error {
  override name = "ToolListError";
  readonly code: "PROTOCOL_ERROR" | "TOO_LARGE";

  constructor(message: string, code: ToolListError["code"] = "PROTOCOL_ERROR") {
    super(message);
    this.code = code;
  }
}

const isString = (value: unknown) => typeof value === "string";
const FIELD_CHECKS = Object.entries({
  title: isString,
  description: isString,
  outputSchema: isObject,
  annotations: isObject,
  _meta: isObject,
});

/** Drops, in place, the fields that have the wrong type. A tool without a name is of no use. */
export function repairTool(tool: unknown): Tool | undefined {
  if (!isObject(tool) || typeof tool.name !== "string" || tool.name === "") return undefined;
  for (const [field, fits] of FIELD_CHECKS) {
    if (field in tool && !fits(tool[field])) delete tool[field];
  }
  if (!isObject(tool.inputSchema)) tool.inputSchema = { type: "object" };
  return tool as Tool;
}

function deeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => deeperThan(depth - 1, child));
}

function dropDeepFields(holder: unknown): void {
  if (typeof holder !== "object" || holder === null) return;
  for (const [field, value] of Object.entries(holder)) {
    if (deeperThan(MAX_DEPTH, value)) Reflect.deleteProperty(holder, field);
  }
}

/** Every page's tools, each name once. One malformed tool degrades only itself. */
export async function fetchTools(
  fetchPage: (params: { cursor?: string }) => Promise<JsonObject>,
  log: (line: string) => void = () => {},
): Promise<Tool[]> {
  const tools = new Map<string, Tool>();
  const cursors = new Set<string>();
  let cursor: string | undefined;
  let bytes = 0;
  for (;;) {
    const { tools: listed, ...page } = await fetchPage(
      cursor === undefined ? {} : { cursor },
    ).catch((error: CallFailure) => {
      const hasNoTools = error.rpcCode === METHOD_NOT_FOUND && cursor === undefined;
      // An empty cursor is a valid one, but some servers mean "no more" by it.
      if (hasNoTools || (error.rpcCode !== undefined && cursor === ""))
        return { tools: [] } as JsonObject;
      throw error;
    });
    const entries = listed === null ? [] : listed;
    if (!Array.isArray(entries)) throw new ToolListError("did not send a list of tools");
    for (const holder of [page, ...entries]) dropDeepFields(holder);
    bytes += new TextEncoder().encode(JSON.stringify([page, entries])).length;
    const usable = entries.flatMap((entry) => repairTool(entry) ?? []);
    if (usable.length < entries.length) log("skipped a tool that has no name");
    for (const tool of usable) if (!tools.has(tool.name)) tools.set(tool.name, tool);
    if (bytes > MAX_MIB * 2 ** 20 || tools.size > MAX_TOOLS || cursors.size >= MAX_PAGES) {
      const limits = `${MAX_MIB} MiB, ${MAX_TOOLS} tools or ${MAX_PAGES} pages`;
      throw new ToolListError(`lists more than ${limits}`, "TOO_LARGE");
    }
    if (typeof page.nextCursor !== "string") break;
    cursor = page.nextCursor;
    if (cursors.has(cursor)) {
      log("stopped listing tools at a repeated cursor");
      break;
    }
    cursors.add(cursor);
  }
  return [...tools.values()];
}
