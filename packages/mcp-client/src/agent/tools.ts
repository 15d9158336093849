import { estimateTokens } from "@x/compact";
import type { McpScriptClient } from "../client.js";
import type { CallerOptions } from "../types.js";
import { refusal, textResult, toToolResult } from "./answer.js";
import { Arguments, BadArgument } from "./arguments.js";
import { awaitCatalog, describeScriptTool } from "./description.js";
import { passThroughTools } from "./pass-through.js";
import { searchTools } from "./search.js";
import type {
  AgentTool,
  AgentTools,
  AgentToolsOptions,
  ScriptLibrary,
  ToolResult,
} from "./types.js";

const MAX_QUERIES = 20;
const STRING = { type: "string" };
const OBJECT = { type: "object" };

/** The tools to give a model. Make them once for each conversation: prompt caches need them stable. */
export async function createAgentTools(
  client: McpScriptClient,
  options: AgentToolsOptions = {},
): Promise<AgentTools> {
  const {
    mode = "script",
    autoThresholdTokens = 4000,
    maxAnswerTokens: maxTokens = 8000,
    trim,
    scripts,
  } = options;
  await awaitCatalog(client);

  const own: AgentTool[] = [
    {
      name: "execute_mcp_script",
      description: describeScriptTool(client),
      inputSchema: {
        type: "object",
        properties: {
          code: STRING,
          language: { type: "string", enum: ["javascript", "typescript"] },
          input: { type: "object", description: "The script's `input`" },
          resume: { type: "string", description: "A runId whose finished calls to reuse" },
          script: {
            type: "string",
            description: "In place of code: a stored script's name, or a runId",
          },
        },
      },
      execute: checked(async (args, caller) => {
        const resume = args.string("resume");
        const source = await sourceOf(args, client, scripts);
        if (source.code === undefined && resume === undefined)
          throw new BadArgument("code is required");
        const language = args.string("language") ?? source.language;
        const request = { code: source.code, language, input: args.object("input"), resume };
        return toToolResult(
          await client.executeScript({ maxTokens, ...caller, ...request, defaultLanguage: "auto" }),
        );
      }),
    },
    {
      name: "mcp_search_tools",
      description:
        "Find tools and get their declarations. server alone lists its tools; tool gives full docs.",
      inputSchema: {
        type: "object",
        properties: {
          query: STRING,
          queries: { type: "array", items: STRING },
          server: STRING,
          tool: STRING,
          limit: { type: "integer" },
        },
      },
      annotations: { readOnlyHint: true },
      execute: checked(async (args) => {
        const queries = [...args.strings("query"), ...args.strings("queries")];
        if (queries.length > MAX_QUERIES)
          throw new BadArgument(`At most ${MAX_QUERIES} queries at once`);
        const request = {
          queries,
          server: args.string("server"),
          tool: args.string("tool"),
          limit: args.integer("limit", 1, 50),
        };
        return textResult((await searchTools(client, { ...request, maxTokens, scripts })).text);
      }),
    },
    {
      name: "mcp_call_tool",
      description: "Call one tool without a script.",
      inputSchema: {
        type: "object",
        properties: { server: STRING, tool: STRING, args: OBJECT },
        required: ["server", "tool"],
      },
      execute: checked(async (args, caller) => {
        const call = {
          server: args.requiredString("server"),
          tool: args.requiredString("tool"),
          args: args.object("args"),
        };
        return toToolResult(await client.callTool({ maxTokens, trim, ...caller, ...call }));
      }),
    },
  ];

  const isHybrid = mode === "hybrid" || (mode === "auto" && isSmall(client, autoThresholdTokens));
  return { isHybrid, list: () => (isHybrid ? [...own, ...passThroughTools(client)] : own) };
}

/** A catalog that is not fully known may be of any size. */
function isSmall(client: McpScriptClient, maxTokens: number): boolean {
  const known = client.knownTools();
  const isComplete = Object.keys(known).length === client.serverNames.length;
  return isComplete && estimateTokens(JSON.stringify(passThroughTools(client))) <= maxTokens;
}

async function sourceOf(
  args: Arguments,
  client: McpScriptClient,
  scripts: ScriptLibrary | undefined,
): Promise<{ code?: string | undefined; language?: string | undefined }> {
  const [code, name] = [args.string("code"), args.string("script")];
  if (name === undefined) return { code };
  if (code !== undefined) throw new BadArgument("Give code or script, not both");
  const found = await client.scriptOf(name);
  if (found) return found;
  if (!scripts)
    throw new BadArgument("script is not the runId of a recent run. Source text goes in code");
  return scripts.read(name).catch((error: Error) => {
    throw new BadArgument(`${error.message} (Nor is it a recent runId. Source text goes in code.)`);
  });
}

function checked(
  execute: (args: Arguments, caller: CallerOptions) => Promise<ToolResult>,
): AgentTool["execute"] {
  return async (args, caller = {}) => {
    try {
      return await execute(new Arguments(args), caller);
    } catch (error) {
      if (error instanceof BadArgument) return refusal(error.message);
      throw error;
    }
  };
}
