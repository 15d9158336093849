import type { Block } from "@x/mcp-client";
import { type ToolResult, toToolResult } from "@x/mcp-client/agent";

/** The formats that OpenAI and Anthropic both take. Any other would fail the whole request. */
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const;

export type ImageType = (typeof IMAGE_TYPES)[number];

/** A tool's answer, in the parts that model APIs share. */
export type Reply = {
  text: string;
  /** `data` is base64. */
  images: { mediaType: ImageType; data: string }[];
  isError: boolean;
};

/** Media that the model cannot be shown leaves a note, since the value says that it is attached. */
export function replyOf({ content, isError = false }: ToolResult, takesImages: boolean): Reply {
  const lines = content.filter(({ type }) => type === "text").map(({ text }) => `${text}`);
  const images: Reply["images"] = [];
  for (const [index, block] of content.filter(({ type }) => type !== "text").entries()) {
    const { mimeType, data } = mediaOf(block);
    const mediaType = IMAGE_TYPES.find((type) => type === mimeType.toLowerCase());
    if (mediaType && takesImages) images.push({ mediaType, data });
    else {
      const what = takesImages ? "text and PNG, JPEG, GIF or WebP images" : "text";
      lines.push(`Attachment ${index + 1} is not shown: a tool result here holds only ${what}.`);
    }
  }
  return { text: lines.join("\n"), images, isError };
}

export function refusal(message: string): Reply {
  return replyOf(toToolResult({ ok: false, error: { code: "INVALID_REQUEST", message } }), false);
}

function mediaOf(block: Block): { mimeType: string; data: string } {
  const { mimeType, data, blob } = (block.resource ?? block) as Record<string, unknown>;
  return { mimeType: `${mimeType}`, data: `${data ?? blob}` };
}
