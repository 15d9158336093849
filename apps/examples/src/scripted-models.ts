// Stand-ins that need no API key. Each sends one fixed script, then repeats the result it is given.
import type Anthropic from "@anthropic-ai/sdk";
import { MockLanguageModelV3 } from "ai/test";

export const QUESTION = "Remind our first inactive enterprise customer of what is overdue.";

const code = `
const customers = await sdk.crm.listCustomers();
const { id } = customers.find((c) => c.tier === "enterprise" && c.status === "inactive");
const [customer, invoices] = await Promise.all([sdk.crm.getCustomerById({ id }), sdk.billing.listInvoices()]);
const overdue = invoices.filter((i) => i.customerId === id && i.status === "overdue");
const { sent } = await sdk.mail.remind({ to: customer.billingEmail });
return { name: customer.name, overdueUsd: overdue.reduce((sum, i) => sum + i.amountUsd, 0), sent };`;

const name = "execute_mcp_script";
const summarize = (result: string) => JSON.stringify(JSON.parse(result.split("\n")[0] ?? "").value);

/** In place of a provider's model, such as `openai(…)`. */
export const model = new MockLanguageModelV3({
  async doGenerate({ prompt }) {
    const [result] = prompt.flatMap((message) => (message.role === "tool" ? message.content : []));
    const output = result?.type === "tool-result" ? result.output : undefined;
    return {
      content: [
        output && "value" in output
          ? { type: "text", text: summarize(`${output.value}`) }
          : { type: "tool-call", toolCallId: "1", toolName: name, input: JSON.stringify({ code }) },
      ],
      finishReason: { unified: output ? "stop" : "tool-calls", raw: undefined },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
      warnings: [],
    };
  },
});

/** In place of `new Anthropic().messages.create`. */
export async function createMessage({
  messages,
}: Pick<Anthropic.MessageCreateParams, "system" | "tools" | "messages">): Promise<{
  content: (Anthropic.TextBlockParam | Anthropic.ToolUseBlockParam)[];
}> {
  const [last] = [messages.at(-1)?.content].flat();
  const [result] =
    typeof last === "object" && last.type === "tool_result" ? [last.content].flat() : [];
  return {
    content: [
      typeof result === "object" && result.type === "text"
        ? { type: "text", text: summarize(result.text) }
        : { type: "tool_use", id: "1", name, input: { code } },
    ],
  };
}
