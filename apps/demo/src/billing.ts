import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { invoices } from "./invoices.js";

const server = new McpServer({ name: "billing", version: "1.0.0" });

// No return type is declared, as on most servers: it has to be learned from the answer.
server.registerTool(
  "listInvoices",
  {
    description:
      "List all invoices, with customerId, amountUsd and status (paid, open or overdue).",
    annotations: { readOnlyHint: true },
  },
  () => ({ content: [{ type: "text", text: JSON.stringify(invoices) }] }),
);

await server.connect(new StdioServerTransport());
