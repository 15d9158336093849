// Compiled and never run: each API's own types must accept what we give and give what we accept.
import type Anthropic from "@anthropic-ai/sdk";
import { generateText, type LanguageModel, streamText, ToolLoopAgent } from "ai";
import type OpenAI from "openai";
import { toolsForAiSdk } from "../../src/ai-sdk.js";
import {
  type EmbedOptions,
  toolsForAnthropic,
  toolsForOpenAIChat,
  toolsForOpenAIResponses,
} from "../../src/index.js";

declare const options: EmbedOptions;

export async function chat(openai: OpenAI, messages: OpenAI.ChatCompletionMessageParam[]) {
  const { tools, execute } = await toolsForOpenAIChat(options);
  const { choices } = await openai.chat.completions.create({ model: "", messages, tools });
  for (const call of choices[0]?.message.tool_calls ?? []) messages.push(await execute(call));
}

export async function responses(openai: OpenAI, input: OpenAI.Responses.ResponseInput) {
  const { instructions, tools, execute } = await toolsForOpenAIResponses(options);
  const { output } = await openai.responses.create({ model: "", instructions, input, tools });
  for (const item of output) if (item.type === "function_call") input.push(await execute(item));
}

export async function anthropic(api: Anthropic, messages: Anthropic.MessageParam[]) {
  const { instructions: system, tools, execute } = await toolsForAnthropic(options);
  const { content } = await api.messages.create({
    model: "",
    max_tokens: 1,
    system,
    messages,
    tools,
  });
  for (const block of content)
    if (block.type === "tool_use") messages.push({ role: "user", content: [await execute(block)] });
}

export async function aiSdk(model: LanguageModel) {
  const { instructions, tools } = await toolsForAiSdk(options);
  await generateText({ model, system: instructions, tools, prompt: "" });
  streamText({ model, system: instructions, tools, prompt: "" });
  new ToolLoopAgent({ model, instructions, tools });
}
