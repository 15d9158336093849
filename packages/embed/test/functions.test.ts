import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import fc from "fast-check";
import * as v from "valibot";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { connectionFromFunctions } from "../src/index.js";
import { clientFor, startShop } from "./world.js";

const tool = (execute, rest = {}) => ({
  description: "A job.",
  input: z.object({}),
  execute,
  ...rest,
});

function start(functions, options) {
  const client = clientFor({ app: connectionFromFunctions(functions) }, options);
  return { client, run: (code, request) => client.executeScript({ code, ...request }) };
}

const LIBRARIES = {
  zod: {
    input: z.object({
      count: z.string().transform(Number),
      tone: z.string().default("kind"),
      to: z.array(z.object({ email: z.email() })),
    }),
    output: z.object({ at: z.date(), big: z.bigint(), map: z.map(z.string(), z.number()) }),
    dateInput: z.object({ at: z.date() }),
  },
  valibot: {
    input: toStandardJsonSchema(
      v.object({
        count: v.pipe(v.string(), v.transform(Number)),
        tone: v.optional(v.string(), "kind"),
        to: v.array(v.object({ email: v.pipe(v.string(), v.email()) })),
      }),
    ),
    output: toStandardJsonSchema(
      v.object({ at: v.date(), big: v.bigint(), map: v.map(v.string(), v.number()) }),
    ),
    dateInput: toStandardJsonSchema(v.object({ at: v.date() })),
  },
  arktype: {
    input: type({
      count: "string.numeric.parse",
      tone: "string = 'kind'",
      to: type({ email: "string.email" }).array(),
    }),
    output: type({ at: "Date", big: "bigint", map: "Map" }),
    dateInput: type({ at: "Date" }),
  },
};

describe.each(Object.entries(LIBRARIES))("%s", (_name, { input, output, dateInput }) => {
  test("the input side is declared, and execute gets the parsed side", async () => {
    const { client, run } = start({ echo: tool((args) => args, { input }) });
    expect(client.knownDeclarations({ docs: "none" })).toMatch(/count:string.*tone\?:string/s);
    const { value } = await run("return sdk.app.echo({ count: '3', to: [] })");
    expect(value).toEqual({ count: 3, tone: "kind", to: [] });
  });

  test("issues are named by path, and the function does not run", async () => {
    const execute = vi.fn();
    const { run } = start({ send: tool(execute, { input }) });
    const { error } = await run("await sdk.app.send({ count: '3', to: [{ email: 'nobody' }] })");
    expect(error.message).toMatch(/args\.to\[0]\.email: .*email/);
    expect(execute).not.toHaveBeenCalled();
  });

  test("Date, BigInt and Map are converted, and declared as they arrive", async () => {
    const value = { at: new Date(0), big: 2n ** 64n, map: new Map([["a", 1]]) };
    const { client, run } = start({ get: tool(() => value, { output }) });
    expect(client.knownDeclarations({ docs: "none" })).toMatch(/at:string.*big:number\|string/s);
    const answer = await run("return sdk.app.get()");
    expect(answer.value).toEqual({
      at: "1970-01-01T00:00:00.000Z",
      big: `${2n ** 64n}`,
      map: [["a", 1]],
    });
    expect(answer.hints).toBeUndefined();
    expect(client.knownDeclarations()).toContain("map:[string,number][]");
  });

  test("an input that no script could pass is refused at once", () => {
    expect(() => connectionFromFunctions({ get: tool(() => 1, { input: dateInput }) })).toThrow(
      /get\.input .*no script could pass a date/,
    );
  });
});

test("a schema with no JSON Schema of its own takes an explicit one, and still validates", async () => {
  const input = v.object({ n: v.optional(v.number(), 2) });
  expect(() => start({ double: tool(() => 0, { input }) })).toThrow(
    /double\.input .*Add inputJsonSchema/,
  );
  const { client, run } = start({
    double: tool(({ n }) => 2 * n, {
      input,
      inputJsonSchema: { type: "object", properties: { n: { type: "number" } } },
      outputJsonSchema: { type: "number" },
    }),
  });
  expect(client.knownDeclarations()).toContain("double(args?:{n?:number}):Promise<number>");
  expect((await run("return sdk.app.double()")).value).toBe(4);
});

test.each([
  [{ input: { type: "object" } }, "job.input must be a Standard Schema"],
  [{ output: {} }, "job.output must be a Standard Schema"],
  [{ input: z.string() }, "job.input must describe an object"],
  [{ execute: undefined }, "job.execute must be a function"],
])("a bad definition is refused: %#", (fault, message) => {
  expect(() => connectionFromFunctions({ job: tool(() => 1, fault) })).toThrow(message);
});

test("any JSON value reaches the script as it was returned", async () => {
  let returned: unknown;
  const { run } = start({ get: tool(() => returned) });
  const examples = [
    '{"a":1}',
    "[1]",
    "42",
    "",
    null,
    false,
    0,
    [],
    { id: 2 ** 60 },
    { content: [], isError: true },
  ];
  await fc.assert(
    fc.asyncProperty(fc.jsonValue(), async (value) => {
      returned = value;
      const answer = await run("return JSON.stringify(await sdk.app.get())");
      expect(JSON.parse(answer.value)).toEqual(JSON.parse(JSON.stringify(value)));
    }),
    { seed: 1, numRuns: 150, examples: examples.map((value) => [value]) },
  );
});

test.each([
  [z.string(), "text", "string"],
  [z.array(z.number()), [1], "number[]"],
  [z.object({ a: z.number() }).nullable(), null, "{a:number}|null"],
  [z.void(), undefined, "null"],
])(
  "an output that is no object is declared, and raises no doubt: %#",
  async (output, value, declared) => {
    const { client, run } = start({ get: tool(() => value, { output }) });
    expect(client.knownDeclarations()).toContain(`Promise<${declared}>`);
    const answer = await run("return [await sdk.app.get()]");
    expect([answer.value, answer.hints]).toEqual([[value ?? null], undefined]);
  },
);

test("a result that breaks its output schema arrives, with a hint", async () => {
  const { run } = start({ get: tool(() => [1], { output: z.object({ a: z.number() }) }) });
  const { value, hints } = await run("return sdk.app.get()");
  expect([value, hints]).toEqual([[1], [expect.stringContaining("broke its outputSchema")]]);
});

test.each([
  [new Error("out of stock"), "out of stock"],
  ["plain text", "plain text"],
  [{ token: "secret" }, "gave no message"],
  [null, "gave no message"],
])("a throw is a catchable error with only its message: %#", async (thrown, message) => {
  const { run } = start({ fail: tool(() => Promise.reject(thrown)) });
  const { value } = await run(
    "try { await sdk.app.fail() } catch (e) { return { ...e, message: e.message, stack: e.stack } }",
  );
  expect(value).toMatchObject({ code: "TOOL_ERROR", message: expect.stringContaining(message) });
  expect(JSON.stringify(value)).not.toMatch(/functions\.test|secret/);
});

test("a result that JSON cannot hold is named, and a resumed run does not repeat the call", async () => {
  const execute = vi.fn(() => ({ total: Number.NaN }));
  const { run } = start({ charge: tool(execute) });
  const { error, runId } = await run("await sdk.app.charge()");
  expect(error.message).toContain("result.total is NaN");
  expect((await run(undefined, { resume: runId })).error.code).toBe("OUTCOME_UNKNOWN");
  expect(execute).toHaveBeenCalledOnce();
});

test("a deadline aborts the signal, and ends the wait for a function that ignores it", async () => {
  const execute = vi.fn(() => new Promise(() => {}));
  const connection = connectionFromFunctions({ hang: tool(execute) });
  const client = clientFor({ app: { connection, toolTimeoutMs: 50 } });
  const { value } = await client.executeScript({
    code: "return sdk.app.hang().catch(() => 'ended')",
  });
  expect([value, execute.mock.calls[0][1].signal.aborted]).toEqual(["ended", true]);
});

test("functions share the sdk, the checks, the approvals and the learning with MCP tools", async () => {
  const { shop } = await startShop();
  const wipe = vi.fn();
  const app = connectionFromFunctions({
    tax: tool(({ net }) => ({ gross: net * 2 }), { input: z.object({ net: z.number() }) }),
    wipe: tool(wipe, { annotations: { destructiveHint: true } }),
  });
  const client = clientFor({ shop, app });
  const run = (code) => client.executeScript({ code });
  const answer = await run("return sdk.app.tax({ net: (await sdk.shop.listOrders())[0].total })");
  expect(answer).toMatchObject({
    value: { gross: 80 },
    learned: expect.stringContaining("gross:number"),
  });
  expect((await run("await sdk.app.tax({})")).error.code).toBe("CHECK_FAILED");
  expect((await run("await sdk.app.wipe()")).error.code).toBe("APPROVAL_REQUIRED");
  expect(wipe).not.toHaveBeenCalled();
});
