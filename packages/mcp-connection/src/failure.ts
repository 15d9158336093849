// What a failure means, decided once for every kind of connection.
import { isObject, parseOrUndefined } from "./json.js";
import type { CallFailure } from "./types.js";

const MAX_DATA_CHARS = 64 * 1024;
/** Scrubbing reads this far, well past any cut, so that it sees a secret which the cut divides. */
const SCRUBBED_CHARS = 1_000_000;
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_VERIFY/;

/** `detail` is the server's own text. Like `data`, it is not yet bounded or scrubbed. */
type Facts<Code> = CallFailure & { code: Code; detail: string | undefined };

/** Reads the `error` of a JSON-RPC reply. */
export function rpcFailure(error: unknown): Facts<"SERVER_ERROR"> {
  const { code, message, data } = isObject(error) ? error : { message: error };
  const detail = typeof message === "string" ? message : undefined;
  return {
    code: "SERVER_ERROR",
    rpcCode: typeof code === "number" ? code : undefined,
    detail,
    data,
  };
}

/** Reads an HTTP error that was the answer to the request itself. */
export function httpFailure(
  httpStatus: number,
  body: string,
  retryAfter?: string | null,
): Facts<"RATE_LIMITED" | "NEEDS_AUTH" | "HTTP_ERROR"> {
  const parsed = parseOrUndefined(body);
  const rpc = isObject(parsed) && isObject(parsed.error) ? rpcFailure(parsed.error) : undefined;
  const isWebPage = body.trimStart().startsWith("<");
  const code =
    httpStatus === 429 ? "RATE_LIMITED" : httpStatus === 401 ? "NEEDS_AUTH" : "HTTP_ERROR";
  return {
    code,
    httpStatus,
    sent: code === "HTTP_ERROR",
    detail: rpc?.detail ?? (isWebPage ? undefined : body),
    data: rpc?.data,
    // A 5xx may come from a proxy, which cannot speak for what the server did.
    rpcCode: httpStatus < 500 ? rpc?.rpcCode : undefined,
    retryAfterMs: retryAfter ? delayOf(retryAfter) : undefined,
  };
}

/** `Retry-After` is a number of seconds or a date. */
function delayOf(retryAfter: string): number | undefined {
  const isDate = /[a-z]{3}/i.test(retryAfter);
  const ms = isDate ? Date.parse(retryAfter) - Date.now() : Number(retryAfter) * 1000;
  return Number.isFinite(ms) ? Math.max(0, Math.round(ms)) : undefined;
}

/** Reads a rejection of `fetch`. */
export function networkFailure(error: Error): Facts<"UNREACHABLE" | "CONNECTION_LOST"> {
  const cause: Error & { code?: unknown } = error.cause instanceof Error ? error.cause : error;
  const sent = !NEVER_CONNECTED.test(`${cause.code}`);
  const detail = cause.message || `${cause.code}`;
  return { code: sent ? "CONNECTION_LOST" : "UNREACHABLE", sent, detail };
}

/** An error's `data`, fit to pass on. What is too large becomes the start of its JSON text. */
export function boundedData(data: unknown, scrub = (text: string) => text): unknown {
  if (data === undefined) return undefined;
  try {
    const json = JSON.stringify(data);
    const text = scrub(json.slice(0, SCRUBBED_CHARS));
    if (json.length > MAX_DATA_CHARS) return `${text.slice(0, MAX_DATA_CHARS)}…`;
    return parseOrUndefined(text) ?? (data === null ? null : text);
  } catch {
    return "(nested too deeply)";
  }
}
