// An agent on the Vercel AI SDK.
import { toolsForAiSdk } from "@x/embed/ai-sdk";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { createTranspiler } from "@x/transpile";
import { generateText, stepCountIs } from "ai";
import { model, QUESTION } from "./scripted-models.js";
import { connectToDemo, mail } from "./servers.js";

const [crm, billing] = await Promise.all([connectToDemo("crm"), connectToDemo("billing")]);

const { instructions, tools, close } = await toolsForAiSdk({
  servers: { crm, billing, mail },
  sandbox: createQuickJSSandbox(),
  transpiler: createTranspiler(),
  approve({ message }) {
    console.log(message); // Ask your user here.
    return true;
  },
});

const { text } = await generateText({
  model,
  system: instructions,
  tools,
  prompt: QUESTION,
  stopWhen: stepCountIs(10),
});
console.log(text);

await Promise.all([close(), crm.close(), billing.close()]);
