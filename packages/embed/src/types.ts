import type { CallerOptions, McpScriptClient, McpScriptClientOptions } from "@x/mcp-client";
import type { AgentToolsOptions } from "@x/mcp-client/agent";

interface ModelOptions extends Pick<AgentToolsOptions, "maxAnswerTokens" | "trim" | "scripts"> {
  /** The instructions carry the declarations while they cost at most this. Default: 4,000. */
  maxDeclarationTokens?: number | undefined;
  /** False for a model that cannot take images in a tool result. Default: true. */
  images?: boolean | undefined;
  approve?: CallerOptions["approve"];
}

/** What a new client needs, or a client that you already have. */
export type EmbedOptions = ModelOptions & (McpScriptClientOptions | { client: McpScriptClient });

export interface Embedded<Tools> {
  /** For the system prompt. Like `tools`, it never changes, so prompt caches hold. */
  instructions: string;
  tools: Tools;
  client: McpScriptClient;
  /** Closes the client, with its sandbox and transpiler, unless you passed the client in. */
  close(): Promise<void>;
}

export interface ApiTools<Definition, Call, Result> extends Embedded<Definition[]> {
  /** Answers one tool call of the model. A failure is a result that the model can read. */
  execute(call: Call, options?: CallerOptions): Promise<Result>;
}
