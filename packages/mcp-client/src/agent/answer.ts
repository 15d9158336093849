import { stringifyAnswer } from "../answers/spelling.js";
import type { Answer } from "../types.js";
import type { ToolResult } from "./types.js";

export function textResult(text: string): ToolResult {
  return { content: [{ type: "text", text }] };
}

export function refusal(message: string): ToolResult {
  return toToolResult({ ok: false, error: { code: "INVALID_REQUEST", message } });
}

/**
 * The result as JSON, then what was learned and hints, then media. There is no
 * `structuredContent`, since some hosts would then show the model nothing else.
 */
export function toToolResult({
  learned,
  hints = [],
  blocks = [],
  ...result
}: Answer & { runId?: string }): ToolResult {
  const notes = [...(learned === undefined ? [] : [learned]), ...hints];
  if (result.truncated?.handle) {
    notes.push(
      `The value was cut to fit. In a script, await readHandle("${result.truncated.handle}") gives all of it without calling again.`,
    );
  }
  const texts = [stringifyAnswer(result), ...(notes.length > 0 ? [notes.join("\n")] : [])];
  return {
    content: [...texts.map((text) => ({ type: "text", text })), ...blocks],
    ...(!result.ok && { isError: true }),
  };
}
