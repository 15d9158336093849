import type { JsonSchema, Tool } from "@x/schema-to-dts";
import type { NameTable } from "@x/sdk-names";

/** What a script can call. All names are the original ones. */
export interface CheckCatalog {
  /** The same array until it changes. */
  servers(): readonly string[];
  /** The same array until it changes. Nothing is said about a server whose tools are undefined. */
  tools(server: string): readonly Tool[] | undefined;
  /** The type observed in the tool's results. */
  learned(server: string, tool: string): JsonSchema | undefined;
  /**
   * The aliases of a server's tools or, without an argument, of the servers. Where there is no
   * table, they are computed from the lists above.
   */
  names?(server?: string): NameTable | undefined;
  /** Hears of a loop over the characters of a tool's text. That can be meant, so it is no finding. */
  onTextIterated?(server: string, tool: string): void;
  /** The type of what `load(name)` gives. Leave it out where scripts have no `store` and `load`. */
  stored?: ((name: string) => JsonSchema | undefined) | undefined;
}

export interface Finding {
  /** `certain`: the call cannot succeed, and the script does not expect that. */
  certainty: "certain" | "likely";
  message: string;
  /** Why the call would fail. Only certain findings have it. */
  fault?: "unknown server" | "unknown tool" | "arguments";
  /** With a `fault` of an unknown server or tool: its name, as the script wrote it. */
  name?: string;
  /** 1-based, in the code that was analysed. Columns count UTF-16 code units. */
  line: number;
  column: number;
  /** The original name, where the finding is about a server that exists. */
  server?: string;
  /** The original name, where the finding is about a tool that exists. */
  tool?: string;
  /** For a tool that does not exist, the ones that the message suggests instead. */
  meant?: { server: string; tool: string }[];
}

export interface ScriptAnalysis {
  /** Certain findings first, then in source order. Never throws. */
  check(catalog: CheckCatalog): Finding[];
}
