import type { CallContext } from "@x/sandbox";
import { type NameTable, nameTable } from "@x/sdk-names";
import { admitServer, CallError, type Cause, toolNotFound } from "./call-error.js";

export interface ToolCall {
  server: string;
  tool: string;
  args: Record<string, unknown>;
  /** How the script made the call. All but `sdk` ask for the whole, raw result. */
  via: "sdk" | "raw" | "call_tool";
  /** It is one of a `call_tools` batch, which asks for its calls to overlap. */
  isBatched?: boolean;
}

/** What stands behind `sdk`. It owns the names, and judges each call. */
export interface Invoker {
  serverNames(): NameTable;
  /** Without waiting; undefined if the list is not known yet. */
  toolNames(server: string): NameTable | undefined;
  listTools(server: string, context: CallContext): Promise<NameTable>;
  /** Why the tool is in no list. Default: `TOOL_NOT_FOUND`. */
  whyMissing?(server: string, tool: string): Cause;
  /** Gets the names as the script wrote them. */
  invoke(call: ToolCall, context: CallContext): unknown;
}

/** Arguments come from a script: a tool that types them should also check them. */
export type ToolFunction = {
  call(args: Record<string, unknown>, context: CallContext): unknown;
}["call"];

export type Tools = Record<string, Record<string, ToolFunction>>;

/** Tools behind a catalog that may be large, slow or changing. Return the same array until it changes. */
export interface ToolSource {
  servers(): readonly string[];
  /** Without waiting; undefined if the list is not known yet. */
  knownTools(server: string): readonly string[] | undefined;
  listTools(server: string, context: CallContext): Promise<readonly string[]>;
  /** Gets original names, never aliases. */
  call(call: ToolCall, context: CallContext): unknown;
}

export function toolSourceOf(tools: Tools): ToolSource {
  const names = new Map(
    Object.entries(tools).map(([server, members]) => [server, Object.keys(members)]),
  );
  const servers = [...names.keys()];
  return {
    servers: () => servers,
    knownTools: (server) => names.get(server),
    listTools: async (server) => names.get(server) ?? [],
    call: ({ server, tool, args }, context) => tools[server]?.[tool]?.(args, context),
  };
}

export function invokerOf(source: ToolSource, allowedServers: readonly string[]): Invoker {
  const invoker: Invoker = {
    serverNames: () => nameTable(source.servers()),
    toolNames(server) {
      const tools = source.knownTools(server);
      return tools && nameTable(tools);
    },
    listTools: async (server, context) => nameTable(await source.listTools(server, context)),
    async invoke(call, context) {
      const server = admitServer(call.server, invoker.serverNames(), allowedServers);
      let tool = invoker.toolNames(server)?.originalOf(call.tool);
      try {
        if (tool === undefined) {
          const tools = await invoker.listTools(server, context);
          tool = tools.originalOf(call.tool);
          if (tool === undefined) throw toolNotFound(server, call.tool, tools);
        }
        return await source.call({ ...call, server, tool }, context);
      } catch (error) {
        throw CallError.from(error).about({ server, tool: tool ?? call.tool });
      }
    },
  };
  return invoker;
}
