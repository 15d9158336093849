import type { Scrubber } from "./secrets.js";

export type UpstreamErrorCode =
  | "START_FAILED"
  | "START_TIMEOUT"
  | "UNREACHABLE"
  | "NEEDS_AUTH"
  | "AUTH_FAILED"
  | "HTTP_ERROR"
  | "CONNECTION_LOST"
  | "SERVER_ERROR"
  | "PROTOCOL_ERROR"
  | "INVALID_ARGUMENTS"
  | "TOO_LARGE"
  | "CANCELLED"
  | "CLOSED";

/** The only error that this package throws. It has no `cause`, which could hold a secret. */
export class UpstreamError extends Error {
  override readonly name = "UpstreamError";
  readonly code: UpstreamErrorCode;
  readonly server: string;
  /** False only when the call certainly did not run. */
  readonly sent: boolean;
  /** The JSON-RPC code of a `SERVER_ERROR`. */
  readonly rpcCode: number | undefined;

  constructor(
    message: string,
    facts: { code: UpstreamErrorCode; server: string; sent: boolean; rpcCode?: number },
  ) {
    super(message);
    this.code = facts.code;
    this.server = facts.server;
    this.sent = facts.sent;
    this.rpcCode = facts.rpcCode;
  }
}

interface FaultFacts {
  /** Text from elsewhere, which may hold secrets. */
  detail?: string;
  /** The end of the server's stderr. */
  stderr?: string;
  /** The request certainly did not run. */
  unsent?: boolean;
  /** The connection is of no more use. */
  fatal?: boolean;
  rpcCode?: number;
  httpStatus?: number;
}

/** A failure inside the package. `message` is our own words and continues `Server "name" …`. */
export class Fault extends Error {
  readonly code: UpstreamErrorCode;
  readonly facts: FaultFacts;

  constructor(code: UpstreamErrorCode, message: string, facts: FaultFacts = {}) {
    super(message);
    this.code = code;
    this.facts = facts;
  }

  get rpcCode(): number | undefined {
    return this.facts.rpcCode;
  }

  with(facts: FaultFacts): Fault {
    return new Fault(this.code, this.message, { ...this.facts, ...facts });
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export const systemCodeOf = (error: unknown): unknown =>
  error instanceof Error && "code" in error ? error.code : undefined;

export function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  return new Fault("PROTOCOL_ERROR", "broke the protocol", { detail: messageOf(error) });
}

export const cancelled = (signal: AbortSignal | undefined, unsent: boolean): Fault =>
  new Fault("CANCELLED", "had not answered when the request was cancelled", {
    detail: messageOf(signal?.reason),
    unsent,
  });

export const notJson = (error: unknown): Fault =>
  new Fault("INVALID_ARGUMENTS", "cannot be sent arguments that are not JSON", {
    detail: messageOf(error),
    unsent: true,
  });

const SCRUBBED_CHARS = 1_000_000;
const DETAIL_CHARS = 2000;
const STDERR_CHARS = 600;
/** Lines that push a crash's cause out of a short excerpt: stack frames, carets, Node's version. */
const STDERR_NOISE = /^(at |[\^~]+$|Node\.js v\d|$)/;

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

function stderrExcerpt(stderr: string): string {
  const lines = stderr.split("\n").map(oneLine);
  const text = lines.filter((line) => !STDERR_NOISE.test(line)).join(" | ");
  return text.length > STDERR_CHARS ? `…${text.slice(-STDERR_CHARS)}` : text;
}

/** Secrets go before anything is cut or reflowed, which would leave parts of them unrecognised. */
export function toUpstreamError(server: string, error: unknown, scrubber: Scrubber): UpstreamError {
  const { code, message, facts } = asFault(error);
  const scrubbed = scrubber.scrub(facts.detail?.slice(0, SCRUBBED_CHARS) ?? "");
  const detail = oneLine(scrubbed.slice(0, DETAIL_CHARS));
  const stderr = stderrExcerpt(scrubber.scrub(facts.stderr ?? ""));
  const text = `Server "${server}" ${message}${detail && `: ${detail}`}${stderr && `; stderr: ${stderr}`}`;
  return new UpstreamError(oneLine(text), {
    code,
    server,
    sent: !facts.unsent,
    rpcCode: facts.rpcCode,
  });
}
