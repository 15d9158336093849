import { searchTools } from "@x/mcp-client/agent";
import { expect, test } from "vitest";
import { connect, open, text } from "./world.js";

const inputSchema = {
  type: "object",
  properties: { id: { type: "string" }, status: { enum: ["open", "paid"] } },
  required: ["id"],
};
const servers = {
  billing: {
    touch: { run: () => text("ok") },
    getInvoice: { inputSchema, run: () => text({ amountUsd: 5 }) },
    listInvoices: { run: () => text([{ amountUsd: 5 }, { amountUsd: 7 }]) },
  },
};

test.each([
  ["await sdk.biling.touch()", /billing/],
  ["await sdk.billing.getInvoices({ id: 'a' })", /getInvoice\b[\s\S]*getInvoice\(args/],
  ["await sdk.billing.getInvoice({})", /id[\s\S]*getInvoice\(args/],
  ["await sdk.billing.getInvoice({ id: 'a', status: 'Paid' })", /"paid"/],
])("%s is stopped before any call", async (line, message) => {
  const { run, calls } = await open(servers);
  const { error } = await run(`await sdk.billing.touch();\n${line}`);
  expect(error).toMatchObject({
    code: "CHECK_FAILED",
    line: 2,
    lineText: line,
    message: expect.stringMatching(message),
  });
  expect(calls).toEqual([]);
});

test("a call that is built dynamically is checked at the gate", async () => {
  const { run, calls, client } = await open(servers);
  const { error } = await run("await sdk.billing[input.tool](input.args)", {
    input: { tool: "getInvoice", args: { status: "open" } },
  });
  expect(error).toMatchObject({
    code: "INVALID_ARGS",
    message: expect.stringMatching(/id[\s\S]*getInvoice\(args/),
  });
  expect((await client.callTool({ server: "billing", tool: "getInvoice" })).error.code).toBe(
    "INVALID_ARGS",
  );
  expect(calls).toEqual([]);
});

test("a blind guess runs, and is corrected by the type learned in the same run", async () => {
  const { run } = await open(servers);
  const answer = await run(
    "const all = await sdk.billing.listInvoices();\nall.filter((i) => i.amount > 6).length",
  );
  expect(answer).toMatchObject({
    ok: true,
    value: 0,
    hints: [expect.stringMatching(/^Line 2: .*amount.*amountUsd/)],
  });
});

test("the hint comes with a failure too", async () => {
  const { run } = await open(servers);
  const answer = await run("(await sdk.billing.getInvoice({ id: 'a' })).map((i) => i)");
  expect(answer).toMatchObject({
    ok: false,
    hints: [expect.stringContaining("map"), expect.stringContaining("resume")],
    learned: expect.stringContaining("amountUsd"),
  });
});

test("ordinary type errors do not stop TypeScript", async () => {
  const { run } = await open(servers);
  expect(
    (
      await run("const n: string = 1; async function run(): Missing { return n }", {
        language: "typescript",
      })
    ).value,
  ).toBe(1);
});

test("checking can be turned off", async () => {
  const { run, calls } = await open(servers, { check: false });
  expect((await run("await sdk.billing.getInvoice({})")).ok).toBe(true);
  expect(calls).toHaveLength(1);
});

test("a server that never lists its tools holds up neither a check of others nor a second search", async () => {
  let listings = 0;
  const silent = {
    identity: "silent",
    knownTools: () => undefined,
    listTools: () => new Promise(() => listings++),
  };
  const db = await connect({ read: { run: () => text("rows") } });
  const { client, run } = await open({}, { servers: { db, silent } });
  expect((await run("sdk.db.raed()")).error.code).toBe("CHECK_FAILED");
  expect(listings).toBe(0);
  for (let i = 0; i < 2; i++)
    expect((await searchTools(client, { queries: ["read"] })).text).toMatch(
      /"silent" has not answered/,
    );
  expect(listings).toBe(1);
});
