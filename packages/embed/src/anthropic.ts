import type { ImageType } from "./reply.js";
import { createToolkit, type Definition } from "./toolkit.js";
import type { ApiTools, EmbedOptions } from "./types.js";

type AnthropicTool = {
  name: string;
  description: string;
  input_schema: Definition["inputSchema"];
};

type ToolUse = {
  id: string;
  name: string;
  input: unknown;
};

type ToolResultBlock = {
  type: "tool_result";
  tool_use_id: string;
  content: (
    | { type: "text"; text: string }
    | { type: "image"; source: { type: "base64"; media_type: ImageType; data: string } }
  )[];
  is_error?: true;
};

/** For Anthropic's Messages API. `execute` takes a `tool_use` block and gives its `tool_result`. */
export async function toolsForAnthropic(
  options: EmbedOptions,
): Promise<ApiTools<AnthropicTool, ToolUse, ToolResultBlock>> {
  const { tools, call, ...rest } = await createToolkit(options);
  return {
    ...rest,
    tools: tools.map(({ inputSchema, ...tool }) => ({ ...tool, input_schema: inputSchema })),
    async execute({ id, name, input }, caller) {
      const { text, images, isError } = await call(name, input, caller);
      return {
        type: "tool_result",
        tool_use_id: id,
        content: [
          { type: "text", text },
          ...images.map(
            ({ mediaType, data }) =>
              ({ type: "image", source: { type: "base64", media_type: mediaType, data } }) as const,
          ),
        ],
        ...(isError && { is_error: true }),
      };
    },
  };
}
