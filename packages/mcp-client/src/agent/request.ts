import { isObject, parseExact } from "@x/mcp-connection";
import * as v from "valibot";

export const text = v.string("must be a string");

/** Not `v.record`, which takes arrays, and drops keys such as `constructor` from its copy. */
const jsonObject = v.pipe(
  v.custom<Record<string, unknown>>(isObject, "must be an object"),
  v.metadata({ type: "object" }),
);

/** Models often send an object, a list or a number as JSON text. */
export const objectOrText = v.pipe(v.unknown(), v.transform(parsedIfText), jsonObject);

export function parsedIfText(value: unknown): unknown {
  try {
    return typeof value === "string" ? parseExact(value) : value;
  } catch {
    return value;
  }
}

/** The fields of a request to run a script, on every front end. */
export const scriptFields = {
  code: v.optional(text),
  script: v.optional(text),
  language: v.optional(text),
  input: v.optional(jsonObject),
  resume: v.optional(text),
  repeat: v.optional(v.array(text, "must be an array of server.tool patterns")),
};

export type Parsed<Value> =
  | { value: Value; problem?: undefined }
  | { value?: undefined; problem: { path: string; message: string } };

/** Reads a request's fields. Models and clients write null or "" for what they mean to leave out. */
export function parseRequest<Schema extends v.GenericSchema>(
  schema: Schema,
  request: Record<string, unknown>,
): Parsed<v.InferOutput<Schema>> {
  const given = Object.entries(request).filter(([, value]) => (value ?? "") !== "");
  const result = v.safeParse(schema, Object.fromEntries(given), { abortEarly: true });
  if (result.success) return { value: result.output };
  const [issue] = result.issues;
  const path = v.getDotPath(issue) ?? "";
  const message = issue.input === undefined ? "is required" : issue.message;
  return { problem: { path, message: `${path} ${message}`.trim() } };
}
