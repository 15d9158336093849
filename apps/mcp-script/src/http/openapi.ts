import { INFO } from "../common/version.js";
import { CODE_REQUEST_SCHEMA } from "../scripts/request.js";

const STRING = { type: "string" };
const INTEGER = { type: "integer" };
const STRINGS = { type: "array", items: STRING };
const object = (properties: object, ...required: string[]) => ({
  type: "object",
  properties,
  required,
});
const json = (description: string, schema: object) => ({
  description,
  content: { "application/json": { schema } },
});
const refused = (description: string) =>
  json(description, { $ref: "#/components/schemas/Refusal" });

const EXTRAS = {
  logs: STRINGS,
  warnings: STRINGS,
  hints: STRINGS,
  replayed: { type: "object", additionalProperties: INTEGER },
};
const SUCCESS = object(
  { ok: { const: true }, result: { description: "Left out for null and undefined." }, ...EXTRAS },
  "ok",
);
const FAILURE = object(
  {
    ok: { const: false },
    error: object(
      { code: STRING, message: STRING, line: INTEGER, column: INTEGER, lineText: STRING },
      "code",
      "message",
    ),
    runId: STRING,
    calls: {
      type: "array",
      items: object(
        {
          tool: STRING,
          outcome: { enum: ["finished", "failed", "unknown"] },
          count: INTEGER,
          args: STRINGS,
          returns: STRING,
        },
        "tool",
        "outcome",
        "count",
      ),
    },
    ...EXTRAS,
  },
  "ok",
  "error",
);
const SCRIPT = object(
  {
    name: STRING,
    paths: STRINGS,
    status: { enum: ["ok", "ambiguous", "invalid"] },
    reason: { enum: ["empty", "oversized", "unreadable", "non-regular"] },
    detail: { type: "string" },
  },
  "name",
  "paths",
  "status",
);
const UNAUTHORIZED = json(
  "The key is missing or wrong.",
  object({ success: { const: false }, error: STRING, request_id: STRING }, "success", "error"),
);

export const OPENAPI = {
  openapi: "3.1.0",
  info: { title: INFO.name, version: INFO.version },
  security: [{ apiKey: [] }, { bearer: [] }],
  components: {
    securitySchemes: {
      apiKey: { type: "apiKey", in: "header", name: "X-API-Key" },
      bearer: { type: "http", scheme: "bearer" },
    },
    schemas: {
      Refusal: object(
        {
          ok: { const: false },
          error: object({ code: STRING, message: STRING }, "code", "message"),
          request_id: STRING,
        },
        "ok",
        "error",
      ),
    },
  },
  paths: {
    "/api/v1/code/exec": {
      post: {
        operationId: "executeCode",
        summary: "Run a script",
        requestBody: {
          required: true,
          content: { "application/json": { schema: CODE_REQUEST_SCHEMA } },
        },
        responses: {
          200: {
            ...json("The script succeeded or failed.", { oneOf: [SUCCESS, FAILURE] }),
            headers: { "X-Run-Id": { schema: STRING } },
          },
          400: refused(
            "INVALID_REQUEST, INVALID_LANGUAGE, INVALID_OPTIONS, INVALID_SCRIPT_NAME or SCRIPT_UNUSABLE.",
          ),
          401: UNAUTHORIZED,
          403: refused("FEATURE_DISABLED, FORBIDDEN_HOST or FORBIDDEN_ORIGIN."),
          404: refused("SCRIPT_NOT_FOUND or RUN_NOT_FOUND."),
          413: refused("BODY_TOO_LARGE."),
          429: refused("QUEUE_FULL."),
          500: refused("EXECUTION_FAILED."),
          503: refused("SHUTTING_DOWN."),
        },
      },
    },
    "/api/v1/code/scripts": {
      get: {
        operationId: "listScripts",
        summary: "List the stored scripts",
        responses: {
          200: json(
            "The scripts.",
            object(
              {
                success: { const: true },
                data: object(
                  { scripts: { type: "array", items: SCRIPT }, dir: STRING },
                  "scripts",
                  "dir",
                ),
              },
              "success",
              "data",
            ),
          ),
          401: UNAUTHORIZED,
        },
      },
    },
    "/healthz": {
      get: {
        operationId: "health",
        summary: "Say whether requests are being taken",
        security: [],
        responses: {
          200: json("They are.", object({ status: { const: "ok" } }, "status")),
          503: refused("SHUTTING_DOWN."),
        },
      },
    },
  },
};
