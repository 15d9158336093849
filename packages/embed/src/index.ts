export type { Connection } from "@x/mcp-connection";
export { toolsForAnthropic } from "./anthropic.js";
export { connectionFromFunctions } from "./functions/connection.js";
export type { FunctionTool } from "./functions/types.js";
export { toolsForOpenAIChat, toolsForOpenAIResponses } from "./openai.js";
export type { ApiTools, Embedded, EmbedOptions } from "./types.js";
