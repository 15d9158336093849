export type { ActivityDetails, ActivityRecord, CallActivity } from "./activity.js";
export type { Approver, PendingCall } from "./approvals.js";
export { type DeclarationOptions, McpScriptClient } from "./client.js";
export type { JournalOptions } from "./journal-store.js";
export type { Policy } from "./policy.js";
export type {
  Answer,
  Block,
  CallerOptions,
  CallGroup,
  CallRequest,
  Execution,
  ExecutionError,
  McpScriptClientOptions,
  ScriptRequest,
  ServerEntry,
} from "./types.js";
