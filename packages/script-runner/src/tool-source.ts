import type { CallContext } from "@x/sandbox";

/** Arguments come from a script: a tool that types them should also check them. */
export type ToolFunction = {
  call(args: Record<string, unknown>, context: CallContext): unknown;
}["call"];

export type Tools = Record<string, Record<string, ToolFunction>>;

export interface ToolCall {
  /** Original names, never aliases. */
  server: string;
  tool: string;
  args: Record<string, unknown>;
  /** How the script made the call. All but `sdk` ask for the whole, raw result. */
  via: "sdk" | "raw" | "call_tool";
}

/** Tools behind a catalog that may be large, slow or changing. Return the same array until it changes. */
export interface ToolSource {
  servers(): readonly string[];
  /** Without waiting; undefined if the list is not known yet. */
  knownTools(server: string): readonly string[] | undefined;
  listTools(server: string, context: CallContext): Promise<readonly string[]>;
  /** For a name that is in no list: whether it is left out by policy, rather than unknown. */
  isDenied?(server: string, tool: string): boolean;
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
