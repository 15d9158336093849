import { describe, expect, it } from "vitest";
import { failure, open, openRaw, rawSpec } from "./helpers.js";

const reply = (result) => `{"jsonrpc":"2.0","id":$ID,"result":${result}}`;
const error = (id, more) =>
  `{"jsonrpc":"2.0","id":${id},"error":${JSON.stringify({ code: -32602, message: "Bad", ...more })}}`;

describe.each(["stdio", "json", "stream", "sse"])("over %s", (style) => {
  async function setUp() {
    const { upstream } = await openRaw(style);
    return (text, options) => upstream.callTool("write", { text }, options);
  }

  it("delivers a reply that is flawed but clear", async () => {
    const write = await setUp();
    for (const noise of ["working...", '{"level":"info"}', "\r50% {1/2}", '{"id":1} ']) {
      expect(await write(noise + reply('{"a":1}'))).toEqual({ a: 1 });
    }
    expect(await write('{"id":"$ID","result":{"a":1}}')).toEqual({ a: 1 });
    expect(await write(reply('{"a":[NaN,Infinity,-Infinity],"b":"NaN \\" NaN\\\\"}'))).toEqual({
      a: ["NaN", "Infinity", "-Infinity"],
      b: 'NaN " NaN\\',
    });
  });

  it("fails the call whose reply cannot be read", async () => {
    const write = await setUp();
    const texts = [reply("{'a':1}"), '{"result":{"a":"x\ny"},"id":$ID}', '{"result":{"a":'];
    for (const text of texts) {
      expect(await failure(write(text))).toMatchObject({
        code: "PROTOCOL_ERROR",
        sent: true,
        message: expect.stringMatching(/^Server "s" sent a reply that is not valid/),
      });
    }
  });

  it("keeps an error's data, with or without an id, bounded and without secrets", async () => {
    const write = await setUp();
    for (const id of ["$ID", "null"]) {
      const data = { field: "due", key: "hush-hush" };
      expect(await failure(write(error(id, { data })))).toMatchObject({
        code: "SERVER_ERROR",
        rpcCode: -32602,
        data: { field: "due", key: "***" },
      });
    }
    const long = "x".repeat(2e6);
    const large = await failure(write(error("$ID", { message: long, data: { long } })));
    expect(large.message.length).toBeLessThan(3000);
    expect(large.data).toMatch(/^\{"long":"x{65000,66000}…$/);
  });
});

describe("on a stream that calls share", () => {
  it("blames an error without an id on the call that gets no other reply", async () => {
    const upstream = open(rawSpec());
    const slow = upstream.callTool("write", { text: reply("{}"), afterMs: 400 });
    const failed = failure(upstream.callTool("write", { text: error("null", { data: 7 }) }));
    expect(await slow).toEqual({});
    expect(await failed).toMatchObject({ code: "SERVER_ERROR", data: 7 });
  });

  it("fails as many calls as there are such errors, giving none another's data", async () => {
    const upstream = open(rawSpec());
    const calls = [1, 2].map((data) =>
      upstream.callTool("write", { text: error("null", { data }) }),
    );
    for (const failed of await Promise.all(calls.map(failure))) {
      expect(failed).toMatchObject({ code: "SERVER_ERROR", data: undefined, sent: true });
    }
  });

  it.each([
    ["rejects notifications", { rejectsNotifications: true }],
    ["logs what it receives", { echoes: true }],
  ])("lets a slow call finish on a server that %s", async (_, options) => {
    const call = open(rawSpec(options)).callTool("write", { text: reply("{}"), afterMs: 400 });
    expect(await call).toEqual({});
  });

  it("bounds a progress message", async () => {
    const progress = `{"progressToken":$ID,"progress":1,"message":"${"x".repeat(1e5)}"}`;
    const text = `{"jsonrpc":"2.0","method":"notifications/progress","params":${progress}}\n`;
    const lengths = [];
    const onProgress = ({ message }) => lengths.push(message.length);
    await open(rawSpec()).callTool("write", { text: text + reply("{}") }, { onProgress });
    expect(lengths).toEqual([2000]);
  });
});
