export type { ApprovalContext, Approver, PendingCall } from "./calls/approvals.js";
export type { Policy } from "./catalog/policy.js";
export type { WaitOptions } from "./catalog/waiting.js";
export { McpScriptClient } from "./client.js";
export type { ActivityDetails, ActivityRecord, CallActivity } from "./runs/activity.js";
export type { JournalOptions } from "./runs/journal-store.js";
export { digest } from "./secrets.js";
export type {
  Answer,
  Block,
  CallerOptions,
  CallGroup,
  CallRequest,
  DeclarationOptions,
  Execution,
  ExecutionError,
  McpScriptClientOptions,
  ScriptRequest,
  ServerEntry,
  Servers,
} from "./types.js";
