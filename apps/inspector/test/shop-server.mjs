// An MCP server for the inspector's tests. Its argument picks the tools: shop, hostile, or a count.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const MARKUP = `<img src="/pwned" onerror="window.pwned=1"><script>window.pwned=1</script></pre>*/`;
const object = (properties = {}, required = []) => ({ type: "object", properties, required });
const READS = { readOnlyHint: true };
const deleted = [];

const shop = [
  {
    name: "list-orders",
    description: "Lists orders, newest first.",
    inputSchema: object({ status: { enum: ["open", "shipped"] }, limit: { type: "integer" } }),
    annotations: READS,
    answer: () => [1, 2, 3].map((id) => ({ id, totalUsd: id * 10, "ship-to": { city: "Oslo" } })),
  },
  {
    name: "countStock",
    description: "Counts what is in the warehouse.",
    inputSchema: object(),
    outputSchema: object({ units: { type: "number" } }, ["units"]),
    annotations: READS,
    answer: () => ({ units: 7 }),
  },
  {
    name: "listDeleted",
    description: "Lists the arguments of each deletion so far.",
    inputSchema: object(),
    _meta: { tsReturnType: "{ id: number }[]" },
    annotations: READS,
    answer: () => deleted,
  },
  {
    name: "deleteOrder",
    description: "Deletes an order for good.",
    inputSchema: object({ id: { type: "integer" }, reason: { type: "string" } }, ["id"]),
    annotations: { destructiveHint: true },
    answer: (args) => ({ deletions: deleted.push(args) }),
  },
];

const hostile = [
  {
    name: `<b>bold</b>`,
    description: `${MARKUP} \u202egnp.exe \u{e0041}\n${"x".repeat(3000)}`,
    inputSchema: object({ [MARKUP]: { type: "string", description: MARKUP } }, [MARKUP]),
    answer: () => ({}),
  },
  { name: "read", inputSchema: object(), answer: () => ({ [MARKUP]: MARKUP }) },
  {
    name: "fail",
    inputSchema: object(),
    answer() {
      throw new Error(MARKUP);
    },
  },
];

const many = (length) =>
  Array.from({ length }, (_, n) => ({
    name: `report_${n}`,
    description: `Builds report number ${n} for a region.`,
    inputSchema: object({ [`region${n}`]: { type: "string" }, year: { type: "integer" } }),
    outputSchema: object({ [`total${n}`]: { type: "number" }, title: { type: "string" } }),
  }));

const [kind] = process.argv.slice(2);
const tools = { shop, hostile }[kind] ?? many(Number(kind));
const server = new Server({ name: kind, version: "1.0.0" }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  const tool = tools.find(({ name }) => name === params.name);
  const value = tool.answer(params.arguments);
  const content = [{ type: "text", text: JSON.stringify(value) }];
  return { content, ...(tool.outputSchema && { structuredContent: value }) };
});
await server.connect(new StdioServerTransport());
