import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { customers, expectedAnswer, invoices } from "../src/index.js";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const { mcpServers } = JSON.parse(readFileSync(new URL("../mcp.json", import.meta.url), "utf8"));
const crm = new Client({ name: "test", version: "0" });
const billing = new Client({ name: "test", version: "0" });
let tools;

beforeAll(async () => {
  const lists = await Promise.all(
    Object.entries({ crm, billing }).map(async ([name, client]) => {
      await client.connect(new StdioClientTransport({ ...mcpServers[name], cwd: root }));
      // Listing also makes the client check later results against their outputSchema.
      return (await client.listTools()).tools;
    }),
  );
  tools = Object.fromEntries(lists.flat().map((tool) => [tool.name, tool]));
});
afterAll(() => Promise.all([crm.close(), billing.close()]));

const list = async (client, name) => JSON.parse((await client.callTool({ name })).content[0].text);
const lookUp = (id) => crm.callTool({ name: "getCustomerById", arguments: { id } });

test("the three tools are read-only, and each has another source of its return type", () => {
  const summary = Object.values(tools).map((tool) => [
    tool.name,
    tool.annotations.readOnlyHint,
    tool._meta?.tsReturnType !== undefined,
    tool.outputSchema !== undefined,
  ]);
  expect(summary).toEqual([
    ["listCustomers", true, true, false],
    ["getCustomerById", true, false, true],
    ["listInvoices", true, false, false],
  ]);
});

test("the lists answer with the exported data, though generated in another process", async () => {
  expect(await list(crm, "listCustomers")).toEqual(customers);
  expect(await list(billing, "listInvoices")).toEqual(invoices);
});

test("tsReturnType names exactly the fields of a listed customer", () => {
  const declared = tools.listCustomers._meta.tsReturnType.match(/\w+(?=:)/g);
  expect(declared).toEqual(Object.keys(customers[0]));
});

test("a lookup adds fields to the listed ones, as structured content and as text", async () => {
  const { structuredContent, content } = await lookUp(customers[41].id);
  expect(structuredContent).toEqual({
    ...customers[41],
    billingEmail: expect.stringMatching(/^accounts@[a-z-]+\.example\.com$/),
    renewalDate: expect.stringMatching(/^\d{4}-\d\d-\d\d$/),
  });
  expect(JSON.parse(content[0].text)).toEqual(structuredContent);
});

test.each(["cus_9999", "__proto__"])("the unknown id %s is a tool error", async (id) => {
  expect(await lookUp(id)).toEqual({
    isError: true,
    content: [{ type: "text", text: `No customer has the id "${id}".` }],
  });
});

test("the main job, done with plain MCP calls, gives the expected answer", async () => {
  const { id } = (await list(crm, "listCustomers")).find(
    (customer) => customer.tier === "enterprise" && customer.status === "inactive",
  );
  const { name, billingEmail } = (await lookUp(id)).structuredContent;
  const overdue = (await list(billing, "listInvoices")).filter(
    (invoice) => invoice.customerId === id && invoice.status === "overdue",
  );
  expect({
    name,
    billingEmail,
    overdueInvoices: overdue.length,
    overdueUsd: overdue.reduce((total, invoice) => total + invoice.amountUsd, 0),
  }).toEqual(expectedAnswer);
});
