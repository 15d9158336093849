import { customers, invoices } from "@x/demo";
import type { Tool } from "@x/schema-to-dts";
import type { CheckCatalog } from "@x/script-check";
import { inferSchema } from "@x/type-infer";

const text = { type: "string" };
const tool = (name: string, properties: object, ...required: string[]): Tool => ({
  name,
  inputSchema: { type: "object", properties, required },
});

export const listInvoices = tool(
  "listInvoices",
  {
    customerId: text,
    status: { enum: ["paid", "open", "overdue"] },
    limit: { type: "integer" },
    sort: { type: "array", items: { properties: { field: text }, required: ["field"] } },
  },
  "customerId",
);

export const usedTools = { crm: [tool("listCustomers", {})], billing: [listInvoices] };

const learnedTypes = new Map([
  ["listCustomers", inferSchema([customers])],
  ["listInvoices", inferSchema([invoices])],
]);
export const learned = (_server: string, name: string) => learnedTypes.get(name);

/** The tools that the scripts use, and as many more on the same server as it takes. */
export function catalogOf(size: number): CheckCatalog {
  const more = Array.from({ length: size - 2 }, (_, n) => tool(`get-record-${n}`, { id: text }));
  const tools = new Map(Object.entries({ ...usedTools, crm: [...usedTools.crm, ...more] }));
  const servers = [...tools.keys()];
  return { servers: () => servers, tools: (server) => tools.get(server), learned };
}

const report = (n: number) => `
async function report${n}() {
  const customers = await sdk.crm.listCustomers();
  const lapsed = customers.filter((c) => c.tier === "enterprise" && c.status === "inactive");
  const rows = await Promise.all(
    lapsed.map(async ({ id, name }) => {
      const overdue = await sdk.billing.listInvoices({ customerId: id, status: "overdue" });
      let owed = 0;
      for (const invoice of overdue) owed += invoice.amountUsd;
      return { name, owed, count: overdue.length, first: overdue[0]?.id };
    }),
  );
  return rows.sort((a, b) => b.owed - a.owed).slice(0, 5);
}
console.log(await report${n}());`;

const GUESS = `
const invoices = await sdk.billing.listInvoices({ customerId: "c1" });
return invoices.reduce((sum, i) => sum + i.amount, 0);`;

/** Model-written. Each has one mistake, `i.amount`, in its last line. */
export const scripts = {
  short: GUESS,
  typical: report(0) + GUESS,
  long: Array.from({ length: 25 }, (_, n) => report(n)).join("") + GUESS,
};

const repeat = (part: (n: string) => string, length = 65_000) => {
  let code = "";
  for (let n = 0; code.length < length; n++) code += part(n.toString(36));
  return code;
};

/** Each is just within the limit on length, and leans on one weak spot. */
export const worstCases = {
  "declared names": `let ${repeat((n) => `_${n},`)}z`,
  "nested brackets": `${"(".repeat(30_000)}1${")".repeat(30_000)}`,
  "names looked up through 180 scopes": `${"{".repeat(180)}${repeat(() => "a,")}z${"}".repeat(180)}`,
  "Unicode properties in a regex": `/${repeat(() => "\\p{RGI_Emoji}")}/iv`,
  "repeated group names in a regex": `/${repeat(() => "(?<a>a)|")}/`,
  "one large number": `${repeat(() => "9")}n`,
  "helpers that triple their calls": `const f0=()=>1;${Array.from(
    { length: 60 },
    (_, n) => `const f${n + 1}=()=>f${n}()+f${n}()+f${n}();`,
  ).join("")}f60()`,
  "spreads of a wide object": `const o={${repeat((n) => `_${n}:1,`, 32_000)}};${repeat(() => "({...o});", 32_000)}`,
  "wrong arguments": repeat((n) => `await sdk.billing.listInvoices({_${n}:1});`),
  "wrong names": repeat((n) => `await sdk.crm.x${n}();`),
};
