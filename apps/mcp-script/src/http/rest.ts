import { type Context, Hono } from "hono";
import type { App } from "../app.js";
import { RequestError } from "../common/errors.js";
import type { Inspector } from "../inspector/inspector.js";
import { extrasOf, isFields, runCodeRequest } from "../scripts/request.js";
import { OPENAPI } from "./openapi.js";
import { failure } from "./responses.js";

/** Failures that are the request's or ours, not the script's. */
const STATUS_OF = new Map<string, 400 | 404 | 429 | 500>([
  ["INVALID_LANGUAGE", 400],
  ["INVALID_REQUEST", 400],
  ["RUN_NOT_FOUND", 404],
  ["QUEUE_FULL", 429],
  ["SANDBOX_ERROR", 500],
]);

/** Mounted at /api/v1. */
export function restRoutes(app: App, inspector: Inspector): Hono {
  const routes = new Hono();

  routes.post("/code/exec", async (c) => {
    const execution = await runCodeRequest(app, await readFields(c), {
      frontEnd: "rest",
      signal: c.req.raw.signal,
      approve: inspector.approverFor("rest"),
    });
    const extras = { ...extrasOf(execution), hints: execution.hints };
    c.header("X-Run-Id", execution.runId.replace(/\W/g, "").slice(0, 64));
    if (execution.ok) return c.json({ ok: true, result: execution.value ?? undefined, ...extras });

    const { code, message } = execution.error;
    const status = STATUS_OF.get(code);
    if (status === undefined) return c.json({ ok: false, error: execution.error, ...extras });
    if (status === 429) c.header("Retry-After", "1");
    return failure(c, status, status === 500 ? "EXECUTION_FAILED" : code, message);
  });

  routes.get("/code/scripts", async (c) =>
    c.json({
      success: true,
      data: { scripts: await app.scripts.entries(), dir: app.scripts.directory },
    }),
  );
  routes.get("/openapi.json", (c) => c.json(OPENAPI));
  return routes;
}

export async function readFields(c: Context): Promise<Record<string, unknown>> {
  const body: unknown = await c.req.json().catch((error: Error) => {
    throw error instanceof SyntaxError
      ? new RequestError("INVALID_REQUEST", `The body is not valid JSON: ${error.message}`)
      : error;
  });
  if (!isFields(body)) throw new RequestError("INVALID_REQUEST", "The body must be a JSON object.");
  return body;
}
