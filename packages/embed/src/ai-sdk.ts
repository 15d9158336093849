import { jsonSchema, type Tool } from "ai";
import type { Reply } from "./reply.js";
import { createToolkit } from "./toolkit.js";
import type { Embedded, EmbedOptions } from "./types.js";

export type { Reply } from "./reply.js";

type ScriptTool = Tool<unknown, Reply>;

/** For `generateText`, `streamText` and `ToolLoopAgent` of the Vercel AI SDK. */
export async function toolsForAiSdk(
  options: EmbedOptions,
): Promise<Embedded<Record<string, ScriptTool>>> {
  const { tools, call, ...rest } = await createToolkit(options);
  const entries = tools.map(({ name, description, inputSchema }): [string, ScriptTool] => [
    name,
    {
      description,
      inputSchema: jsonSchema(inputSchema),
      // Strict mode cannot describe `input` and `args`, which are objects with any keys.
      strict: false,
      execute: (args, { abortSignal }) => call(name, args, { signal: abortSignal }),
      toModelOutput,
    },
  ]);
  return { ...rest, tools: Object.fromEntries(entries) };
}

const toModelOutput: ScriptTool["toModelOutput"] = ({ output: { text, images, isError } }) => {
  if (images.length === 0) return { type: isError ? "error-text" : "text", value: text };
  const parts = images.map((image) => ({ type: "image-data", ...image }) as const);
  return { type: "content", value: [{ type: "text", text }, ...parts] };
};
