import type { CallFailure, Tool } from "./types.js";

const MAX_PAGES = 10_000;
const MAX_TOOLS = 100_000;
/** Far above real schemas, and far below the depth at which `JSON.stringify` overflows. */
const MAX_DEPTH = 256;
const METHOD_NOT_FOUND = -32601;

type JsonObject = Record<string, unknown>;

/** A listing that cannot be used at all. The message continues "The server …". */
export class ToolListError extends Error {
  override name = "ToolListError";
}

const isString = (value: unknown) => typeof value === "string";
const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);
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

function dropDeepFields(tool: unknown): void {
  if (!isObject(tool)) return;
  for (const [field, value] of Object.entries(tool)) {
    if (deeperThan(MAX_DEPTH, value)) delete tool[field];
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
  for (;;) {
    const page = await fetchPage(cursor === undefined ? {} : { cursor }).catch(
      (error: CallFailure) => {
        const hasNoTools = error.rpcCode === METHOD_NOT_FOUND && cursor === undefined;
        // An empty cursor is a valid one, but some servers mean "no more" by it.
        if (hasNoTools || (error.rpcCode !== undefined && cursor === ""))
          return { tools: [] } as JsonObject;
        throw error;
      },
    );
    const entries = page.tools === null ? [] : page.tools;
    if (!Array.isArray(entries)) throw new ToolListError("did not send a list of tools");
    for (const entry of entries) {
      dropDeepFields(entry);
      const tool = repairTool(entry);
      if (!tool) log("skipped a tool that has no name");
      else if (!tools.has(tool.name)) tools.set(tool.name, tool);
    }
    if (tools.size > MAX_TOOLS || cursors.size >= MAX_PAGES) {
      throw new ToolListError(`lists more than ${MAX_TOOLS} tools or ${MAX_PAGES} pages`);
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
