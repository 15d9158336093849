// An agent with no framework: a loop over Anthropic's Messages API.
import type Anthropic from "@anthropic-ai/sdk";
import { toolsForAnthropic } from "@x/embed";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { createTranspiler } from "@x/transpile";
import { createMessage, QUESTION } from "./scripted-models.js";
import { connectToDemo, mail } from "./servers.js";

const [crm, billing] = await Promise.all([connectToDemo("crm"), connectToDemo("billing")]);

const { instructions, tools, execute, close } = await toolsForAnthropic({
  servers: { crm, billing, mail },
  sandbox: createQuickJSSandbox(),
  transpiler: createTranspiler(),
  policy: { allow: ["mail.remind"] },
});

const messages: Anthropic.MessageParam[] = [{ role: "user", content: QUESTION }];
for (let turn = 0; turn < 10; turn++) {
  const { content } = await createMessage({ system: instructions, tools, messages });
  messages.push({ role: "assistant", content });
  for (const block of content) if (block.type === "text") console.log(block.text);

  const calls = content.filter((block) => block.type === "tool_use");
  if (calls.length === 0) break;
  messages.push({ role: "user", content: await Promise.all(calls.map((call) => execute(call))) });
}

await Promise.all([close(), crm.close(), billing.close()]);
