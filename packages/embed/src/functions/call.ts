import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { RawResult } from "@x/mcp-connection";
import { encodeData } from "@x/sandbox";
import type { FunctionTool } from "./types.js";

const MAX_ISSUES = 10;

/**
 * A throw is an error result, which a resumed run tries again. A function that was cancelled, or
 * whose value JSON cannot hold, may have had its effect: that is a rejection, which is not retried.
 */
export async function callFunction(
  tool: FunctionTool,
  args: unknown,
  signal: AbortSignal,
): Promise<RawResult> {
  let value: unknown;
  try {
    const parsed = await tool.input["~standard"].validate(args);
    if (parsed.issues) return failure(describeIssues(parsed.issues));
    signal.throwIfAborted();
    value = await tool.execute(parsed.value, { signal });
  } catch (error) {
    signal.throwIfAborted();
    return failure(messageOf(error));
  }
  const json = encodeData(value, "it ran, but its result") ?? "null";
  // Text would be parsed by its looks. `structuredContent` is taken as it is, and so is no content.
  const structuredContent: unknown = JSON.parse(json);
  const text = typeof structuredContent === "string" ? structuredContent : json;
  return { content: structuredContent === null ? [] : [{ type: "text", text }], structuredContent };
}

function failure(text: string): RawResult {
  return { isError: true, content: [{ type: "text", text }] };
}

/** Only the message: a thrown object can hold a stack, or a request with its credentials. */
function messageOf(thrown: unknown): string {
  const message = typeof thrown === "string" ? thrown : (thrown as Error | undefined)?.message;
  return typeof message === "string" && message !== "" ? message : "it threw, and gave no message";
}

function describeIssues(issues: readonly StandardSchemaV1.Issue[]): string {
  // ArkType's issues and paths are subclasses of Array, on which `map` builds more of their kind.
  const lines = [...issues].slice(0, MAX_ISSUES).map(({ path = [], message }) => {
    const keys = [...path].map((step) => (typeof step === "object" ? step.key : step));
    const steps = keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
    return `args${steps.join("")}: ${message}`;
  });
  if (issues.length > MAX_ISSUES) lines.push(`and ${issues.length - MAX_ISSUES} more`);
  return lines.join("\n");
}
