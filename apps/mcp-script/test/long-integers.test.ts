// These write and read JSON as text, since the test's own JSON.parse would round the ids.
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { node, site } from "./site.js";

const ID = "7301234567890123457";
const ids = node(join(import.meta.dirname, "fixtures/ids.mjs"));
const open = () => site().configure({ mcpServers: { ids }, mcpScript: { mode: "hybrid" } });
const callOf = (name, args) =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`;

async function overStdio() {
  const { child } = open().spawn(["serve"]);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = async (line) => {
    child.stdin.write(`${line}\n`);
    for (;;) {
      const { value } = await lines.next();
      if (value.includes('"result"')) return value;
    }
  };
  const params = {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "host", version: "1" },
  };
  await send(JSON.stringify({ jsonrpc: "2.0", id: 0, method: "initialize", params }));
  return send;
}

async function overHttp(accept) {
  const { send } = await open().http();
  const headers = { "content-type": "application/json", accept };
  return async (body) => (await send("/mcp", { method: "POST", headers, body })).text();
}

test.each([
  ["stdio", overStdio],
  ["HTTP", () => overHttp("application/json")],
  ["an HTTP stream", () => overHttp("application/json, text/event-stream")],
])("a 64-bit id keeps its digits both ways over %s", async (_name, connect) => {
  const send = await connect();
  const call = (name, args) => send(callOf(name, args));
  expect(await call("ids__get", "{}")).toContain(
    `"structuredContent":{"id":${ID},"next":7301234567890123458}`,
  );
  expect(await call("ids__echo", `{"id":${ID},"filter":${ID}}`)).toContain(
    `got 'id':${ID},'filter':${ID}"`,
  );
  expect(await call("mcp_call_tool", '{"server":"ids","tool":"get"}')).toContain(`\\"${ID}\\"`);
  for (const args of [`{"id":${ID}}`, `{"id":"${ID}"}`, JSON.stringify(`{"id":${ID}}`)])
    expect(await call("mcp_call_tool", `{"server":"ids","tool":"echo","args":${args}}`)).toContain(
      `got 'id':${ID}\\"`,
    );
  const code = '"sdk.ids.echo({ filter: input.id, label: typeof input.id })"';
  expect(
    await call("execute_mcp_script", `{"code":${code},"input":{"id":7301234567890123999}}`),
  ).toContain("got 'filter':7301234567890123999,'label':'string'");
});

test("in a script it is a string, which goes back as it came", async () => {
  const { exec, send } = await open().http();
  const run = async (code) => (await exec({ code })).body;
  const same =
    "const { id } = await sdk.ids.get(); return [id, await sdk.ids.echo({ id, label: id, filter: id })]";
  expect((await run(same)).result).toEqual([ID, `got 'id':${ID},'label':'${ID}','filter':${ID}`]);
  expect(
    (await run('sdk.ids.echo({ id: 9007199254740993n, filter: "9007199254740995" })')).result,
  ).toBe("got 'id':9007199254740993,'filter':'9007199254740995'");
  for (const id of ["9007199254741001", "Number((await sdk.ids.get()).id)"])
    expect((await run(`sdk.ids.echo({ id: ${id} })`)).error.message).toContain(
      "rounded by JavaScript",
    );
  const body = `{"code":"input.id","input":{"id":${ID}}}`;
  expect((await (await send("/api/v1/code/exec", { method: "POST", body })).json()).result).toBe(
    ID,
  );
});

test("and on the command line", async () => {
  const here = open();
  expect((await here.cli(["call", "ids.echo", `{"id":${ID}}`])).json().value).toBe(
    `got 'id':${ID}`,
  );
  const { json } = await here.cli([
    "code",
    "exec",
    "--code",
    "input.id",
    "--input",
    `{"id":${ID}}`,
  ]);
  expect(json().value).toBe(ID);
});
