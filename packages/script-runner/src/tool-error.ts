/** Why a call was not sent. Uncaught, it is also the code of the run. */
export type RefusalCode =
  | "INVALID_ARGS"
  | "MAX_TOOL_CALLS_EXCEEDED"
  | "SERVER_NOT_ALLOWED"
  | "PERMISSION_DENIED"
  | "APPROVAL_REQUIRED"
  | "APPROVAL_DECLINED"
  | "OUTCOME_UNKNOWN";

/** Thrown for a call that was never sent, and so uses none of the run's budget. */
export class ToolRefusal extends Error {
  override name = "ToolRefusal";
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Thrown by a tool that ran and reports a failure. Any other error counts as `UPSTREAM_ERROR`. */
export class ToolError extends Error {
  override name = "ToolError";
}
