import type { RawResult } from "@x/mcp-connection";
import { schemaToType } from "@x/schema-to-dts";
import { fitsSchema } from "@x/script-check";
import { inferSchema } from "@x/type-infer";
import { blocksOf, type Payload, textsOf } from "../calls/decode.js";
import type { ListedTool } from "../catalog/listing.js";

const SAMPLE_CHARACTERS = 40;

export function typeOfValue(value: unknown, maxLength: number): string {
  return schemaToType(inferSchema([value]), { maxLength });
}

/** Says so if a result is not what the tool's `outputSchema` promised. The script gets it anyway. */
export function mismatchHint(
  { path, definition: tool }: ListedTool,
  result: RawResult,
  payload: Payload,
): string | undefined {
  if (!tool.outputSchema) return undefined;
  const { value } = payload;
  const isMissing = result.structuredContent === undefined;
  if (!isMissing && fitsSchema(tool.outputSchema, value)) return undefined;
  const fault = isMissing
    ? "sent no structuredContent for its outputSchema"
    : "broke its outputSchema";
  return `${path} ${fault}. It returned ${typeOfValue(value, 400)}`;
}

/** Says so if `structuredContent` looks like mere metadata beside the real payload. */
export function leftBehindHint(
  { path }: ListedTool,
  result: RawResult,
  { json }: Payload,
): string | undefined {
  if (result.structuredContent == null) return undefined;
  const blocks = blocksOf(result);
  const text = textsOf(blocks).join("\n");
  const isInValue = (part: string) =>
    json.includes(JSON.stringify(part.slice(0, SAMPLE_CHARACTERS)).slice(1, -1));
  const hasMoreText = text.length >= json.length - 2 && !/^\s*[[{]/.test(text) && !isInValue(text);
  const hasMedia = blocks.some(({ data }) => typeof data === "string" && !isInValue(data));
  if (!hasMoreText && !hasMedia) return undefined;
  return `${path} also sent ${hasMedia ? "media" : "text"} beside its structuredContent. ${path}.raw(args) gives it, in .content.`;
}
