// Neither API has a flag for a failed call. The text says it: it begins with {"ok":false.
import { createToolkit, type Definition } from "./toolkit.js";
import type { ApiTools, EmbedOptions } from "./types.js";

type OpenAIFunction = {
  name: string;
  description: string;
  parameters: Definition["inputSchema"];
  /** Strict mode cannot describe `input` and `args`, which are objects with any keys. */
  strict: false;
};

type ChatTool = { type: "function"; function: OpenAIFunction };
type ChatCall =
  | { id: string; function: { name: string; arguments: string } }
  | { id: string; custom: { name: string; input: string } };
type ChatMessage = { role: "tool"; tool_call_id: string; content: string };

type ResponsesTool = { type: "function" } & OpenAIFunction;
type ResponsesCall = { call_id: string; name: string; arguments: string };
type ResponsesOutput = {
  type: "function_call_output";
  call_id: string;
  output:
    | string
    | ({ type: "input_text"; text: string } | { type: "input_image"; image_url: string })[];
};

/** For Chat Completions. `execute` takes one of `message.tool_calls` and gives its `tool` message. */
export async function toolsForOpenAIChat(
  options: EmbedOptions,
): Promise<ApiTools<ChatTool, ChatCall, ChatMessage>> {
  const { tools, call, ...rest } = await createToolkit({ ...options, images: false });
  return {
    ...rest,
    tools: tools.map((tool) => ({ type: "function", function: functionOf(tool) })),
    async execute(toolCall, caller) {
      const { text } = await ("function" in toolCall
        ? call(toolCall.function.name, toolCall.function.arguments, caller)
        : call(toolCall.custom.name, toolCall.custom.input, caller));
      return { role: "tool", tool_call_id: toolCall.id, content: text };
    },
  };
}

/** For the Responses API. `execute` takes a `function_call` item and gives its output item. */
export async function toolsForOpenAIResponses(
  options: EmbedOptions,
): Promise<ApiTools<ResponsesTool, ResponsesCall, ResponsesOutput>> {
  const { tools, call, ...rest } = await createToolkit(options);
  return {
    ...rest,
    tools: tools.map((tool) => ({ type: "function", ...functionOf(tool) })),
    async execute({ call_id, name, arguments: args }, caller) {
      const { text, images } = await call(name, args, caller);
      const parts = images.map(
        ({ mediaType, data }) =>
          ({ type: "input_image", image_url: `data:${mediaType};base64,${data}` }) as const,
      );
      return {
        type: "function_call_output",
        call_id,
        output: parts.length === 0 ? text : [{ type: "input_text", text }, ...parts],
      };
    },
  };
}

function functionOf({ inputSchema, ...tool }: Definition): OpenAIFunction {
  return { ...tool, parameters: inputSchema, strict: false };
}
