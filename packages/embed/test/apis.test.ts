import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { toolsForAiSdk } from "../src/ai-sdk.js";
import { toolsForAnthropic, toolsForOpenAIChat, toolsForOpenAIResponses } from "../src/index.js";
import { backEnds, PNG, startShop } from "./world.js";

const SCRIPT = "execute_mcp_script";

function modelThatCalls(toolName, input) {
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const isFirst = model.doGenerateCalls.length === 1;
      return {
        content: isFirst ? [{ type: "tool-call", toolCallId: "c1", toolName, input }] : [],
        finishReason: { unified: isFirst ? "tool-calls" : "stop" },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
  return model;
}

const failed = (text) => text.startsWith('{"ok":false');

/** `ask` sends one call in the API's shape, and reads what the model would be sent back. */
const APIS = {
  "Chat Completions": {
    create: toolsForOpenAIChat,
    takesImages: false,
    async ask({ execute }, name, json, signal) {
      const call = { id: "c1", type: "function", function: { name, arguments: json } };
      const { content: text, ...rest } = await execute(call, { signal });
      expect(rest).toEqual({ role: "tool", tool_call_id: "c1" });
      return { text, images: [], isError: failed(text) };
    },
  },
  Responses: {
    create: toolsForOpenAIResponses,
    takesImages: true,
    async ask({ execute }, name, json, signal) {
      const { output, ...rest } = await execute(
        { call_id: "c1", name, arguments: json },
        { signal },
      );
      expect(rest).toEqual({ type: "function_call_output", call_id: "c1" });
      const [{ text }, ...images] = typeof output === "string" ? [{ text: output }] : output;
      return { text, images: images.map((image) => image.image_url), isError: failed(text) };
    },
  },
  Anthropic: {
    create: toolsForAnthropic,
    takesImages: true,
    async ask({ execute }, name, json, signal) {
      const input = await new Response(json).json().catch(() => json);
      const { content, is_error, ...rest } = await execute({ id: "c1", name, input }, { signal });
      expect(rest).toEqual({ type: "tool_result", tool_use_id: "c1" });
      const [{ text }, ...blocks] = content;
      const images = blocks.map(({ source }) => `data:${source.media_type};base64,${source.data}`);
      return { text, images, isError: is_error === true };
    },
  },
  "AI SDK": {
    create: toolsForAiSdk,
    takesImages: true,
    async ask({ tools, instructions: system }, name, json, abortSignal) {
      const model = modelThatCalls(name, json);
      await generateText({
        model,
        system,
        tools,
        prompt: "Go",
        stopWhen: stepCountIs(2),
        abortSignal,
      });
      const [{ output }] = model.doGenerateCalls[1].prompt.at(-1).content;
      const [{ text }, ...parts] =
        output.type === "content" ? output.value : [{ text: output.value }];
      const images = parts.map(({ mediaType, data }) => `data:${mediaType};base64,${data}`);
      return { text, images, isError: output.type === "error-text" };
    },
  },
};

describe.each(Object.entries(APIS))("%s", (_name, api) => {
  async function start(options = {}) {
    const { shop, events } = await startShop();
    const embedded = await api.create({ servers: { shop }, ...backEnds(), ...options });
    onTestFinished(embedded.close);
    const ask = (...call) => api.ask(embedded, ...call);
    return { events, ask, run: (code, signal) => ask(SCRIPT, JSON.stringify({ code }), signal) };
  }

  test("each of the three tools answers, and a script's answer teaches a type", async () => {
    const { ask, run } = await start();
    const reply = await run("const o: any[] = await sdk.shop.listOrders(); return o[1].total");
    expect(reply.isError).toBe(false);
    expect(reply.text).toMatch(/^{"ok":true,"value":250,.*{id:number,total:number}\[]/s);
    expect((await ask("mcp_search_tools", '{"query":"refund"}')).text).toContain("refund(args");
    expect((await ask("mcp_search_tools", "")).text).toContain("shop (4)");
    const direct = await ask("mcp_call_tool", '{"server":"shop","tool":"listOrders"}');
    expect(direct.text).toContain('"total":250');
  });

  test("a failed script and a bad call are errors that the model can fix", async () => {
    const { ask } = await start();
    for (const [name, json, expected] of [
      [SCRIPT, '{"code":"throw new Error(`no luck`)"}', /RUNTIME_ERROR.*no luck/],
      [SCRIPT, '{"code":"return 1', /JSON/],
      [SCRIPT, "[1]", /must be a JSON object/],
      [SCRIPT, '{"code":4}', /code must be a string/],
      ["listOrders", "{}", /listOrders.*execute_mcp_script/],
    ]) {
      expect(await ask(name, json)).toMatchObject({
        isError: true,
        text: expect.stringMatching(expected),
      });
    }
  });

  test.each([true, false])(
    "media is shown or noted, and is never text (images: %s)",
    async (wanted) => {
      const { run } = await start({ images: wanted });
      const { text, images } = await run("return sdk.shop.media()");
      const isShown = wanted && api.takesImages;
      expect(images).toEqual(Array(isShown ? 2 : 0).fill(`data:image/png;base64,${PNG}`));
      expect(text.match(/(?<=Attachment )\d(?= is not shown)/g).join()).toBe(
        isShown ? "2" : "1,2,3",
      );
      expect(text).toContain('"image/svg+xml","omitted":"its data is not a PNG');
      expect(text).not.toContain(PNG);
    },
  );

  test("a destructive call happens only once the callback approves it", async () => {
    const approve = vi.fn().mockReturnValueOnce(false).mockReturnValueOnce(true);
    const { run, events } = await start({ approve });
    expect((await run("await sdk.shop.refund({ id: 1 })")).text).toContain("APPROVAL_DECLINED");
    expect((await run("await sdk.shop.refund({ id: 2 })")).isError).toBe(false);
    expect(approve.mock.calls[0][0].calls).toEqual([
      { server: "shop", tool: "refund", args: { id: 1 } },
    ]);
    expect(events).toEqual(["refunded 2"]);
  });

  test("with no callback a destructive call is refused, even if hybrid mode is asked for", async () => {
    const { ask, run, events } = await start({ mode: "hybrid" });
    expect((await run("await sdk.shop.refund({ id: 1 })")).text).toContain("APPROVAL_REQUIRED");
    expect((await ask("shop__refund", '{"id":1}')).isError).toBe(true);
    expect(events).toEqual([]);
  });

  test("an abort reaches the server", async () => {
    const { run, events } = await start();
    const cancel = new AbortController();
    const running = run("await sdk.shop.wait()", cancel.signal).catch((error) => ({
      text: error.name,
    }));
    await expect.poll(() => events, { timeout: 30_000 }).toEqual(["waiting"]);
    cancel.abort();
    expect((await running).text).toMatch(/CANCELLED|AbortError/);
    await expect.poll(() => events).toEqual(["waiting", "cancelled"]);
  });
});

test("the AI SDK sends the model the instructions, and schemas that leave `args` open", async () => {
  const { shop } = await startShop();
  const { instructions, tools, close } = await toolsForAiSdk({ servers: { shop }, ...backEnds() });
  onTestFinished(close);
  const model = modelThatCalls("mcp_search_tools", "{}");
  await generateText({ model, system: instructions, tools, prompt: "Go" });
  const [sent] = model.doGenerateCalls;
  expect(sent.prompt[0].content).toContain("declare namespace sdk");
  expect(sent.tools.map(({ name }) => name)).toEqual([SCRIPT, "mcp_search_tools", "mcp_call_tool"]);
  expect(sent.tools[2].inputSchema.properties.args).toEqual({ type: "object" });
});
