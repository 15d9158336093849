import { type CallToolResult, type ContentBlock, isSpecType } from "@modelcontextprotocol/server";
import { markLongIntegers } from "@x/mcp-connection";
import type { Block, ToolResult } from "../types.js";

/** The first revision with each type of block. Revisions are dates, so they compare as text. */
const INTRODUCED = new Map([
  ["audio", "2025-03-26"],
  ["resource_link", "2025-06-18"],
]);

/**
 * A host rejects a whole result over one block that it cannot read, so such a block goes as JSON
 * text. Throws for a value that JSON cannot hold, which the transports would drop without a word.
 */
export function fitResult(result: ToolResult, revision: string): CallToolResult {
  const { content, isError, structuredContent } = result;
  return {
    content: content.map((block) => fitBlock(block, revision)),
    ...(isError && { isError: true }),
    ...(structuredContent !== undefined && {
      structuredContent: markLongIntegers(structuredContent),
    }),
  };
}

export function failure(text: string): ToolResult {
  return { content: [{ type: "text", text }], isError: true };
}

function fitBlock(block: Block, revision: string): ContentBlock {
  if (isSpecType.ContentBlock(block) && (INTRODUCED.get(block.type) ?? "") <= revision) {
    assertSerializable(block._meta);
    return block;
  }
  return { type: "text", text: JSON.stringify(block) };
}

function assertSerializable(value: unknown): void {
  JSON.stringify(value);
}
