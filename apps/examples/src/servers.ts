// What both agents work with: two MCP servers, and one function of our own.
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { connectionFromFunctions } from "@x/embed";
import { z } from "zod";

export async function connectToDemo(name: "crm" | "billing"): Promise<Client> {
  const file = fileURLToPath(new URL(`./${name}.js`, import.meta.resolve("@x/demo")));
  const client = new Client({ name: "example", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [file] }));
  return client;
}

export const mail = connectionFromFunctions({
  remind: {
    description: "Email a payment reminder.",
    input: z.object({ to: z.email(), tone: z.enum(["kind", "firm"]).default("kind") }),
    output: z.object({ sent: z.string() }),
    annotations: { destructiveHint: true },
    execute: ({ to, tone }) => ({ sent: `a ${tone} reminder to ${to}` }),
  },
});
