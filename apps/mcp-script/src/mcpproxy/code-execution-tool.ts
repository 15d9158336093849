import type { Execution } from "@x/mcp-client";
import type { AgentTool } from "@x/mcp-client/agent";
import type { App } from "../app.js";
import { RequestError } from "../common/errors.js";
import { CODE_REQUEST_SCHEMA, extrasOf, runCodeRequest } from "../scripts/request.js";

/** mcpproxy's tool. `isError` is only for refusals: a failed script is an ordinary answer. */
export function codeExecutionTool(app: App): AgentTool {
  return {
    name: "code_execution",
    description:
      "Run JavaScript or TypeScript. `input` holds the input. call_tool(server, tool, args) blocks and gives {ok: true, result} with the raw MCP result, or {ok: false, error: {code, message}}. call_tools([{server, tool, args}], {max_parallel}) gives one of those for each. The value of the last expression is the answer.",
    inputSchema: CODE_REQUEST_SCHEMA,
    annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
    async execute(args, caller = {}) {
      try {
        const execution = await runCodeRequest(app, args, caller);
        return { content: [{ type: "text", text: JSON.stringify(answerOf(execution)) }] };
      } catch (error) {
        if (error instanceof RequestError)
          return { isError: true, content: [{ type: "text", text: error.message }] };
        throw error;
      }
    },
  };
}

function answerOf(execution: Execution): object {
  const extras = { ...extrasOf(execution), hints: execution.hints };
  if (execution.ok) return { ok: true, value: execution.value ?? undefined, ...extras };
  const { code, message, line, column } = execution.error;
  const stack =
    code === "RUNTIME_ERROR"
      ? `${message}${line ? `\n    at script:${line}:${column}` : ""}`
      : undefined;
  return { ok: false, error: { ...execution.error, stack }, ...extras };
}
