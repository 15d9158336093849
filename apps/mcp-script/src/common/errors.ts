/** A fault that the user can mend. Its message is printed alone, with no stack. */
export class UserError extends Error {
  /** 2 for bad arguments or a bad config, 1 for work that failed. */
  readonly exitCode: number;

  constructor(message: string, exitCode = 2) {
    super(message);
    this.exitCode = exitCode;
  }
}

const STATUS = {
  INVALID_REQUEST: 400,
  INVALID_LANGUAGE: 400,
  INVALID_OPTIONS: 400,
  INVALID_SCRIPT_NAME: 400,
  SCRIPT_UNUSABLE: 400,
  FEATURE_DISABLED: 403,
  SCRIPT_NOT_FOUND: 404,
} as const;

/** A request to run code that was refused before anything ran, on any front end. */
export class RequestError extends UserError {
  readonly code: keyof typeof STATUS;
  readonly status: (typeof STATUS)[keyof typeof STATUS];

  constructor(code: keyof typeof STATUS, message: string) {
    super(message, code.includes("SCRIPT") ? 1 : 2);
    this.code = code;
    this.status = STATUS[code];
  }
}
