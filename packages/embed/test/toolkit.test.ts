import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { z } from "zod";
import * as aiSdk from "../src/ai-sdk.js";
import * as embed from "../src/index.js";
import { backEnds, clientFor, startShop } from "./world.js";

const { connectionFromFunctions, toolsForAnthropic } = embed;
const script = (code) => ({ id: "1", name: "execute_mcp_script", input: { code } });

function catalogOf(count) {
  const toolOf = (i) => ({
    description: `Does job ${i}.\n\n${`Some more about job ${i}. `.repeat(5)}`,
    input: z.object({ [`key${i}`]: z.string() }),
    execute: () => i,
  });
  return connectionFromFunctions(
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`job${i}`, toolOf(i)])),
  );
}

test("the exports are pinned", () => {
  expect([...Object.keys(embed), ...Object.keys(aiSdk)].sort()).toEqual([
    "connectionFromFunctions",
    "toolsForAiSdk",
    "toolsForAnthropic",
    "toolsForOpenAIChat",
    "toolsForOpenAIResponses",
  ]);
});

test("the types fit the real SDKs, and a function's are inferred", () => {
  const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
  const args = [path("../../../node_modules/typescript/bin/tsc"), "-p", path("./types")];
  const { stdout, status } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test("the instructions carry full declarations beyond 2,048 characters, and nothing repeats them", async () => {
  const client = clientFor({ jobs: catalogOf(30) });
  const { instructions, tools } = await toolsForAnthropic({ client });
  expect(instructions.length).toBeGreaterThan(2048);
  expect(instructions).toContain(client.knownDeclarations({ docs: "full" }).trim());
  expect(JSON.stringify(tools)).not.toContain("job");
});

test("a larger catalog loses its prose first, and then is left to search", async () => {
  const client = clientFor({ "my-jobs": catalogOf(30) });
  const within = async (maxDeclarationTokens) =>
    (await toolsForAnthropic({ client, maxDeclarationTokens })).instructions;
  expect(await within(600)).toMatch(/key29:string.*full docs/s);
  expect(await within(600)).not.toContain("Some more");
  expect(await within(150)).toMatch(/mcp_search_tools.*: my_jobs\.$/);
  expect(await within(150)).not.toContain("declare namespace");
});

test("a server that cannot be listed is named, and the others are declared", async () => {
  const { shop } = await startShop();
  await shop.close();
  const { instructions } = await toolsForAnthropic({
    client: clientFor({ shop, jobs: catalogOf(1) }),
  });
  expect(instructions).toMatch(/job0\(args.*mcp_search_tools.*: shop\.$/s);
});

test("the prompt is the same for the same servers, and learned types wait for the next one", async () => {
  const { shop } = await startShop();
  const client = clientFor({ shop });
  const promptOf = ({ instructions, tools }) => JSON.stringify([instructions, tools]);
  const first = await toolsForAnthropic({ client });
  await first.execute(script("await sdk.shop.listOrders()"));
  expect(promptOf(first)).toBe(promptOf(await toolsForAnthropic({ client: clientFor({ shop }) })));
  expect((await toolsForAnthropic({ client })).instructions).toContain("total:number");
});

test("close ends a client that was made here, and not one that was passed in", async () => {
  const own = await toolsForAnthropic({ servers: {}, ...backEnds() });
  await (await toolsForAnthropic({ client: own.client })).close();
  expect((await own.execute(script("return 1"))).is_error).toBeUndefined();
  await own.close();
  expect((await own.execute(script("return 1"))).is_error).toBe(true);
});

test("the nearest approver is asked: the call's, the tools', then the client's", async () => {
  const { shop } = await startShop();
  const asked = [];
  const approver = (name) => () => asked.push(name) > 0;
  const client = clientFor({ shop }, { approve: approver("client") });
  const refund = script("await sdk.shop.refund({ id: 1 })");
  const { execute } = await toolsForAnthropic({ client, approve: approver("tools") });
  await execute(refund, { approve: approver("call") });
  await execute(refund);
  await (await toolsForAnthropic({ client })).execute(refund);
  expect(asked).toEqual(["call", "tools", "client"]);
});

test("missing options are named", async () => {
  await expect(toolsForAnthropic({ servers: {} })).rejects.toThrow("Pass sandbox and transpiler");
});
