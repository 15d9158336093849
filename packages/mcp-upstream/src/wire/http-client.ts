import { EnvHttpProxyAgent, type RequestInit as UndiciInit, fetch as undiciFetch } from "undici";
import { Fault, messageOf, systemCodeOf } from "./errors.js";
import type { Environment } from "./types.js";
import { MAX_MESSAGE_BYTES, tooLarge } from "./wire.js";

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

export interface HttpClient {
  /** Rejects with a `Fault`. `onTooLarge` hears of a body that was cut off at the limit. */
  fetch(url: string | URL, init?: RequestInit, onTooLarge?: () => void): Promise<Response>;
  close(): Promise<void>;
}

const LOOPBACK = "localhost,127.0.0.1,[::1]";
const BEFORE_SENDING =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_VERIFY/;
const BLANK_LINES = ["\n\n", "\n\r\n", "\r\r"];

function explainFetchError(error: unknown): Fault {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = String(systemCodeOf(cause));
  const detail = messageOf(cause) || code;
  return BEFORE_SENDING.test(code)
    ? new Fault("UNREACHABLE", "cannot be reached", { detail, unsent: true })
    : new Fault("CONNECTION_LOST", "dropped the connection", { detail });
}

/** An event stream may go on for ever, so there the limit applies to each event. */
function limitMessages(eventStream: boolean, onTooLarge: (() => void) | undefined) {
  let size = 0;
  let previousEnd: Uint8Array = new Uint8Array();
  const endsAnEvent = (chunk: Uint8Array) => {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    const seam = Buffer.concat([previousEnd, bytes.subarray(0, 2)]);
    previousEnd = bytes.subarray(-2);
    return BLANK_LINES.some((blank) => bytes.includes(blank) || seam.includes(blank));
  };
  return new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size = eventStream && endsAnEvent(chunk) ? 0 : size + chunk.byteLength;
      if (size <= MAX_MESSAGE_BYTES) return controller.enqueue(chunk);
      onTooLarge?.();
      throw tooLarge();
    },
  });
}

/** Unlike the global `fetch`, it waits for headers and bodies for as long as the caller does. */
export function createHttpClient(env: Environment = {}): HttpClient {
  const noProxy = env.no_proxy ?? env.NO_PROXY ?? "";
  // Empty strings keep undici from reading the environment itself.
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? "",
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? "",
    noProxy: noProxy === "*" ? noProxy : `${LOOPBACK},${noProxy}`,
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  return {
    async fetch(url, init, onTooLarge) {
      const options = { redirect: "manual", ...init, dispatcher } as UndiciInit;
      const { body, status, headers } = await undiciFetch(url, options).catch((error: unknown) => {
        throw explainFetchError(error);
      });
      const eventStream = /^text\/event-stream/i.test(headers.get("content-type") ?? "");
      const limited = body?.pipeThrough(limitMessages(eventStream, onTooLarge));
      return new Response(limited, { status, headers: [...headers] });
    },
    close: () => dispatcher.destroy(),
  };
}
