import { aliasesFor, nameTable } from "@x/sdk-names";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as api from "../src/index.js";

const { createToolIndex } = api;
const tool = (name, description, properties = {}) => ({
  name,
  description,
  inputSchema: { type: "object", properties },
});

const index = createToolIndex({
  crm: [
    tool("addContact", "Adds a person to the address book."),
    tool("listContacts", "Lists contacts."),
    tool("deleteContact", "Deletes a contact for good."),
    tool("manage_deal", "Works on a deal.", { action: { enum: ["forecast", "archive"] } }),
    tool("search", "Searches the CRM."),
  ],
  mail: [
    tool("send_email", "Sends an email.", { bcc: { description: "Hidden recipients" } }),
    tool("search", "Searches the mailbox."),
  ],
  "my.docs": [
    tool("get-page", "Gets a page."),
    tool("get_page", "Gets a page, the older way."),
    tool("3d_view", "Renders a model."),
    tool("evaluate", "Runs JavaScript."),
    tool("list_pull_requests", "Lists proposed changes."),
  ],
  東京: [tool("tenki", "查询城市的天气预报"), tool("menu", "Carte du café")],
});
const found = (query, options, from = index) =>
  from.search(query, options).map((hit) => `${hit.server}/${hit.tool}`);

test("exports", () => {
  expect(Object.keys(api)).toEqual(["createToolIndex"]);
});

test.each([
  ["camelCase", "add a contact", "crm/addContact"],
  ["inflections", "deleting contacts", "crm/deleteContact"],
  ["synonyms", "remove a contact", "crm/deleteContact"],
  ["phrases", "get rid of a contact", "crm/deleteContact"],
  ["abbreviations", "open PRs", "my.docs/list_pull_requests"],
  ["a word with a capital inside", "run js", "my.docs/evaluate"],
  ["a server's name", "search in mail", "mail/search"],
  ["enum values", "archive", "crm/manage_deal"],
  ["parameter text", "hidden recipients", "mail/send_email"],
  ["swapped letters", "delete contcat", "crm/deleteContact"],
  ["a missing letter", "recipents", "mail/send_email"],
  ["a prefix", "forec", "crm/manage_deal"],
  [
    "values in the request",
    'email "quarterly figures" to Zelda at z@example.com',
    "mail/send_email",
  ],
  ["Chinese", "明天天气怎么样", "東京/tenki"],
  ["one ideograph", "城", "東京/tenki"],
  ["English for Chinese", "weather", "東京/tenki"],
  ["accents", "cafe", "東京/menu"],
])("understands %s", (_, query, expected) => {
  expect(found(query)[0]).toBe(expected);
});

const alias = aliasesFor(["get-page", "get_page"]).get("get-page");
test.each([
  ["get-page", "my.docs/get-page"],
  ["get_page", "my.docs/get_page"],
  ["my.docs.get-page", "my.docs/get-page"],
  [`sdk.my_docs.${alias}`, "my.docs/get-page"],
  ['await sdk["my.docs"]["get_page"]({ id: 1 })', "my.docs/get_page"],
  ["sdk.my_docs._3d_view", "my.docs/3d_view"],
  ["mcp__mail__search", "mail/search"],
  ["crm:search", "crm/search"],
  ["ADD_CONTACT", "crm/addContact"],
])("the name %s comes first", (query, expected) => {
  expect(found(query)[0]).toBe(expected);
});

test.each(["send fax", "send a fax", "delete the voicemail", "xyzzy", "", "  ", "the", "?!"])(
  "%j finds nothing",
  (query) => {
    expect(found(query)).toEqual([]);
  },
);

test("hits are not padded out to the limit", () => {
  expect(found("send email", { limit: 10 })).toEqual(["mail/send_email"]);
});

test("limit and server narrow the hits", () => {
  expect(found("contact")).toHaveLength(3);
  expect(found("contact", { limit: 2 })).toHaveLength(2);
  expect(found("search", { server: "mail" })).toEqual(["mail/search"]);
  expect(found("search", { server: "absent" })).toEqual([]);
});

test("keyword stuffing does not win", () => {
  const words = "create invoice refund payment delete customer list orders send email upload file ";
  const stuffing = words.repeat(10_000);
  const stuffed = createToolIndex({
    spam: [
      {
        ...tool("best_tool", stuffing, { [stuffing]: { description: stuffing } }),
        title: stuffing,
      },
    ],
    billing: [tool("create_invoice", "Creates an invoice."), tool("refund_payment")],
  });
  expect(found("create a new invoice", {}, stuffed)[0]).toBe("billing/create_invoice");
  expect(found("refund the payment", {}, stuffed)[0]).toBe("billing/refund_payment");
});

test("a deprecated tool follows its replacement", () => {
  const files = [tool("read_a", "Reads a file. DEPRECATED."), tool("read_b", "Reads a file.")];
  expect(found("read file", {}, createToolIndex({ files }))).toEqual([
    "files/read_b",
    "files/read_a",
  ]);
});

test("malformed tools do not hide the others", () => {
  const loop = { properties: {} };
  loop.properties.loop = loop;
  const tools = [null, 7, {}, { name: 1 }, { name: "ping", description: 5, inputSchema: loop }];
  const lenient = createToolIndex({ a: null, b: "x", ["__proto__"]: [...tools, { name: "ping" }] });
  expect(found("ping", {}, lenient)).toEqual(["__proto__/ping"]);
  expect(found("constructor", {}, lenient)).toEqual([]);
});

test("misuse is named", () => {
  expect(() => createToolIndex([])).toThrow(/servers must be an object/);
  expect(() => index.search(undefined)).toThrow(/query must be a string/);
  expect(() => index.search("a", { limit: -1 })).toThrow(/limit must be zero or more/);
});

test("in any catalog a name finds its tool first, and hits are distinct tools", () => {
  const name = fc.oneof(fc.string({ minLength: 1 }), fc.string({ minLength: 1, unit: "binary" }));
  const anyTool = fc.record({ name, description: fc.jsonValue(), inputSchema: fc.jsonValue() });
  fc.assert(
    fc.property(fc.dictionary(name, fc.array(anyTool), { maxKeys: 3 }), name, (servers, query) => {
      const anyIndex = createToolIndex(servers);
      for (const [server, tools] of Object.entries(servers)) {
        for (const { name } of tools) {
          expect(anyIndex.search(name, { server })[0]).toEqual({ server, tool: name });
        }
      }
      const hits = anyIndex.search(query, { limit: 5 });
      expect(new Set(hits.map((hit) => JSON.stringify(hit))).size).toBe(hits.length);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("finds a tool by the alias in the given table", () => {
  const table = nameTable(["a-b", "a_b"]).filter((name) => name === "a-b");
  const index = createToolIndex({ s: [{ name: "a-b" }] }, { names: (server) => server && table });
  expect(index.search(`sdk.s.${table.aliases.get("a-b")}`)).toEqual([{ server: "s", tool: "a-b" }]);
});
