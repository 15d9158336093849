// A runner made of single packages, with no MCP: infer a type, print it, and run scripts on the data.
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { schemaToDts } from "@x/schema-to-dts";
import { createScriptRunner } from "@x/script-runner";
import { createTranspiler } from "@x/transpile";
import { inferSchema } from "@x/type-infer";

const orders = [
  { id: 1, total: 40 },
  { id: 2, total: 250, coupon: "SPRING" },
  { id: 3, total: 120 },
];
console.log(schemaToDts(inferSchema([orders]), { name: "Orders" }).trim());

const runner = createScriptRunner({
  sandbox: createQuickJSSandbox(),
  transpiler: createTranspiler(),
  tools: { shop: { listOrders: async () => orders } },
  limits: { timeoutMs: 5000 },
});

for (const code of [
  "const orders: Orders = await sdk.shop.listOrders(); return orders.filter((o) => o.total > input.over).length",
  "while (true) {}",
]) {
  const result = await runner.run({ code, language: "typescript", input: { over: 100 } });
  console.log(result.ok ? result.value : result.error.code);
}

await runner.close();
