import type { Execution } from "@x/mcp-client";
import type { AgentTool } from "@x/mcp-client/agent";
import type { App } from "../app.js";
import { RequestError } from "../common/errors.js";
import { jsonSchemaOf } from "../common/json-schema.js";
import { answerOf, codeRequestSchema, runCodeRequest } from "../scripts/request.js";

const DEFINITION = {
  name: "code_execution",
  description:
    "Run JavaScript or TypeScript. `input` holds the input. call_tool(server, tool, args) blocks and gives {ok: true, result} with the raw MCP result, or {ok: false, error: {code, message}}. call_tools([{server, tool, args}], {max_parallel}) gives one of those for each. The value of the last expression is the answer.",
  inputSchema: { ...jsonSchemaOf(codeRequestSchema), type: "object" as const },
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
};

/** Adds mcpproxy's tool for its config or if `isWanted`, and drops ours where that config turns scripts off. */
export function withMcpproxyTools(app: App, tools: AgentTool[], isWanted = false): AgentTool[] {
  const { mcpproxy } = app.config;
  if (!mcpproxy && !isWanted) return tools;
  const isOff = mcpproxy?.isEnabled === false;
  // `isError` is only for refusals: a failed script is an ordinary answer.
  const execute: AgentTool["execute"] = async (args, caller = {}) => {
    try {
      const text = JSON.stringify(withStack(await runCodeRequest(app, args, caller)));
      return { content: [{ type: "text", text }] };
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      return { isError: true, content: [{ type: "text", text: error.message }] };
    }
  };
  const kept = tools.filter(({ name }) => !(isOff && name === "execute_mcp_script"));
  return [...kept, { ...DEFINITION, execute }];
}

function withStack(execution: Execution): object {
  if (execution.ok || execution.error.code !== "RUNTIME_ERROR") return answerOf(execution);
  const { message, line, column } = execution.error;
  const stack = line ? `${message}\n    at script:${line}:${column}` : message;
  return { ...answerOf(execution), error: { ...execution.error, stack } };
}
