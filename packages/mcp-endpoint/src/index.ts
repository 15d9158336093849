export { type StdioEndpoint, type StdioStreams, serveStdio } from "./stdio.js";
export type {
  Block,
  Caller,
  EndpointLimits,
  EndpointOptions,
  EndpointTool,
  ToolResult,
} from "./types.js";
