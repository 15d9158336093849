// A small catalog with working tools, so that the tests can also run the scripts that they check.
import { readFileSync } from "node:fs";
import { aliasesFor } from "@x/sdk-names";
import { inferSchema } from "@x/type-infer";
import { Ajv } from "ajv";

const string = { type: "string" };
const number = { type: "number" };
const object = (properties, ...required) => ({ type: "object", properties, required });

const customers = [
  { id: "c1", name: "Acme", tier: "enterprise", address: { city: "Oslo" }, tags: ["a"] },
  { id: "c2", name: "Birch", tier: "free", address: null, tags: [] },
];
const invoices = Array.from({ length: 120 }, (_, index) => ({
  id: `i${index}`,
  customerId: `c${(index % 2) + 1}`,
  amountUsd: index * 10,
  status: ["paid", "open", "overdue"][index % 3],
  lines: [{ sku: `s${index}`, quantity: 1 }],
}));
const customer = object({
  id: string,
  name: string,
  tier: { enum: ["enterprise", "pro", "free"] },
  address: { anyOf: [object({ city: string }), { type: "null" }] },
  tags: { type: "array", items: string },
  custom: { type: "object", additionalProperties: true },
});

const servers = {
  crm: [
    {
      name: "listCustomers",
      inputSchema: object({ tier: { enum: ["enterprise", "pro", "free"] }, limit: number }),
      outputSchema: object({ customers: { type: "array", items: customer }, nextCursor: string }),
      answer: { customers },
    },
    {
      name: "getCustomer",
      inputSchema: object({ customerId: string, expand: { type: "boolean" } }, "customerId"),
      outputSchema: customer,
      answer: customers[0],
    },
    {
      name: "update",
      inputSchema: {
        ...object({ id: string, slug: string, patch: { $ref: "#/$defs/Patch" } }, "patch"),
        oneOf: [{ required: ["id"] }, { required: ["slug"] }],
        $defs: { Patch: object({ name: string, tags: { type: "array", items: string } }, "name") },
      },
      answer: { ok: true },
    },
  ],
  billing: [
    {
      name: "listInvoices",
      inputSchema: object(
        { status: { enum: ["paid", "open", "overdue"] }, page: { type: "integer", default: 1 } },
        "page",
      ),
      answer: invoices,
    },
    { name: "rates", inputSchema: object({}), answer: { "2024-01-01": 1, "2024-01-02": 2 } },
    {
      name: "report",
      inputSchema: object({}),
      answer: { title: "Q1", body: '{"rows":[{"total":1}]}' },
    },
    { name: "motd", inputSchema: object({}), answer: "Welcome" },
    {
      name: "blind",
      inputSchema: { type: "object" },
      answer: { rows: [{ id: "c1" }] },
      isNew: true,
    },
  ],
  "my.docs": [
    {
      name: "get-page",
      inputSchema: object({ id: string }, "id"),
      answer: { title: "T", words: 3 },
    },
    { name: "delete", inputSchema: object({ id: string }, "id"), answer: { deleted: true } },
  ],
};

export function catalogOf(tools, learned = (_server, _tool) => undefined) {
  const names = Object.keys(tools);
  return { servers: () => names, tools: (server) => tools[server], learned };
}

const entries = Object.entries(servers);
const learned = new Map(
  entries.flatMap(([, tools]) =>
    tools.map(({ name, answer, isNew }) => [
      name,
      isNew ? undefined : inferSchema([answer, answer]),
    ]),
  ),
);
export const shop = catalogOf(servers, (_, tool) => learned.get(tool));

function branch(members) {
  const made = Object.create(null);
  for (const [name, alias] of aliasesFor(Object.keys(members))) {
    made[alias] = members[name];
    if (alias !== name) Object.defineProperty(made, name, { value: members[name] });
  }
  return Object.freeze(made);
}

const ajv = new Ajv({ coerceTypes: true, useDefaults: true, strict: false });

function toolFunction({ inputSchema, answer }) {
  const validate = ajv.compile(inputSchema);
  const call = async (args) => {
    if (!validate(JSON.parse(JSON.stringify(args ?? {})))) throw new Error("Invalid arguments");
    return structuredClone(answer);
  };
  call.raw = async (args) => ({
    content: [{ type: "text", text: JSON.stringify(await call(args)) }],
  });
  return call;
}

const mapValues = (pairs, change) => Object.fromEntries(pairs.map(change));
const sdk = branch(
  mapValues(entries, ([server, tools]) => [
    server,
    branch(mapValues(tools, (tool) => [tool.name, toolFunction(tool)])),
  ]),
);

/** Runs transpiled code against the shop. */
export function run(code) {
  const callTool = (server, tool) => ({ ok: !!sdk[server]?.[tool], result: [] });
  const quiet = { log() {} };
  return new Function("call_tool", "console", `return ${code}`)(callTool, quiet)(sdk, {
    ids: ["c1"],
  });
}

/** Model-written scripts. Each starts with `### title`, and `#> text` states a finding. */
export function readScripts(name) {
  const text = readFileSync(new URL(`./scripts/${name}.txt`, import.meta.url), "utf8");
  return text
    .split(/^### /m)
    .slice(1)
    .map((entry) => {
      const [title, ...lines] = entry.trimEnd().split(/\r?\n/);
      const expected = lines.filter((line) => line.startsWith("#> ")).map((line) => line.slice(3));
      return {
        title,
        expected,
        source: lines.filter((line) => !line.startsWith("#> ")).join("\n"),
      };
    });
}
