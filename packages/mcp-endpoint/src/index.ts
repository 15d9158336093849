export { type StdioEndpoint, type StdioStreams, serveStdio } from "./stdio.js";
export type { Block, Caller, EndpointOptions, EndpointTool, ToolResult } from "./types.js";
