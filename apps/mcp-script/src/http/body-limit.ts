import type { MiddlewareHandler } from "hono";
import { failure } from "./responses.js";

const MAX_BYTES = 8 * 1024 * 1024;
/** A client that is cut off while it sends sees a broken pipe, not our answer. So we read this far. */
const MAX_DISCARDED_BYTES = 64 * 1024 * 1024;

export const limitBody: MiddlewareHandler = async (c, next) => {
  const isChunked = c.req.header("transfer-encoding") !== undefined;
  const declared = Number(c.req.header("content-length") ?? 0);
  if (!isChunked && declared <= MAX_BYTES) return next();

  const chunks: Uint8Array[] = [];
  let bytes = 0;
  const reader = declared <= MAX_DISCARDED_BYTES ? c.req.raw.body?.getReader() : undefined;
  while (reader && bytes <= MAX_DISCARDED_BYTES) {
    const { value } = await reader.read();
    if (!value) break;
    bytes += value.length;
    if (bytes <= MAX_BYTES) chunks.push(value);
  }
  if (Math.max(bytes, declared) > MAX_BYTES) {
    c.header("Connection", "close");
    return failure(c, "BODY_TOO_LARGE", "The body is larger than 8 MB.");
  }
  const { url, method, headers, signal } = c.req.raw;
  if (reader)
    c.req.raw = new Request(url, { method, headers, signal, body: Buffer.concat(chunks) });
  return next();
};
