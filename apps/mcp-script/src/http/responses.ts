import { randomUUID } from "node:crypto";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";

export function failure(
  c: Context,
  status: ContentfulStatusCode,
  code: string,
  message: string,
): Response {
  return c.json({ ok: false, error: { code, message }, request_id: randomUUID() }, status);
}

/** mcpproxy has another envelope for this one status. */
export function unauthorized(c: Context): Response {
  const error = "Invalid or missing API key. Send it as X-API-Key or Authorization: Bearer.";
  return c.json({ success: false, error, request_id: randomUUID() }, 401, {
    "WWW-Authenticate": "Bearer",
  });
}
