export type { ApprovalContext, Approver, PendingCall } from "./calls/approvals.js";
export type { Policy } from "./catalog/policy.js";
export type { WaitOptions } from "./catalog/waiting.js";
export { McpScriptClient } from "./client.js";
export { type JournalOptions, originOfRun } from "./journal/journal-store.js";
export type { ActivityDetails, ActivityRecord, CallActivity } from "./runs/activity.js";
export { logKilledRuns } from "./runs/interruptions.js";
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
  Interruption,
  McpScriptClientOptions,
  ScriptRequest,
  ServerEntry,
  Servers,
} from "./types.js";
