export { JsonText } from "./json-text.js";
export { findLimitsFault, type Limits } from "./limits.js";
export { createScriptRunner } from "./runner.js";
export { type RefusalCode, ToolError, ToolRefusal } from "./tool-error.js";
export type { ToolCall, ToolFunction, ToolSource, Tools } from "./tool-source.js";
export type {
  ErrorCode,
  RunRequest,
  RunResult,
  RunUsage,
  ScriptError,
  ScriptRunner,
  ScriptRunnerOptions,
  TranspiledScript,
} from "./types.js";
