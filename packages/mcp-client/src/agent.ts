export { toToolResult } from "./agent/answer.js";
export { writeInstructions } from "./agent/prompt.js";
export { parseRequest, scriptFields } from "./agent/request.js";
export { type SearchRequest, type SearchResult, searchTools } from "./agent/search.js";
export { createAgentTools } from "./agent/tools.js";
export type {
  AgentTool,
  AgentTools,
  AgentToolsOptions,
  Mode,
  ScriptLibrary,
  StoredScript,
  ToolResult,
} from "./agent/types.js";
export { stringifyAnswer } from "./answers/spelling.js";
