import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, test } from "vitest";
import { LAB, node, publicServer, resultOf, site } from "./site.js";

const SILENT = node("-e", "setInterval(() => {}, 1000)");
const DEAD = node("-e", "console.error('no token given'); process.exit(1)");

test("one script works across the public filesystem and memory servers", async () => {
  const here = site();
  here.write("notes/a.txt", "alpha");
  here.write("notes/b.txt", "beta");
  const notes = join(here.folder, "notes");
  const memory = {
    ...publicServer("memory"),
    env: { MEMORY_FILE_PATH: join(here.folder, "memory.jsonl") },
  };
  const { client, script } = await here
    .configure({ mcpServers: { files: publicServer("filesystem", notes), memory } })
    .host();

  expect((await client.listTools()).tools[0].description).toContain("Servers: files, memory.");
  const { value } = await script(
    `const { content } = await sdk.files.search_files({ path: input.notes, pattern: "*.txt" });
     const entities = await Promise.all(content.split("\\n").sort().map(async (path: string) => ({
       name: path.slice(-5), entityType: "note", observations: [(await sdk.files.read_text_file({ path })).content],
     })));
     await sdk.memory.create_entities({ entities });
     return (await sdk.memory.read_graph()).entities.map((entity) => [entity.name, ...entity.observations]);`,
    { input: { notes } },
  );
  expect(value).toEqual([
    ["a.txt", "alpha"],
    ["b.txt", "beta"],
  ]);
  expect(readFileSync(memory.env.MEMORY_FILE_PATH, "utf8")).toContain("beta");
});

test("server-everything works through us: text, structure, images and search", async () => {
  const { call, script } = await site()
    .configure({ mcpServers: { everything: publicServer("everything") } })
    .host();
  const found = await call("mcp_search_tools", { query: "add two numbers" });
  expect(found.content[0].text).toContain("get_sum(args:");
  const code =
    "[await sdk.everything.get_sum({ a: 1, b: 2 }), Object.keys(await sdk.everything['get-structured-content']({ location: 'Chicago' }))]";
  expect((await script(code)).value).toEqual([
    expect.stringContaining("3"),
    expect.arrayContaining(["temperature"]),
  ]);
  for (const result of [
    await call("execute_mcp_script", { code: "sdk.everything.get_tiny_image()" }),
    await call("mcp_call_tool", { server: "everything", tool: "get-tiny-image" }),
  ]) {
    const image = result.content.find(({ type }) => type === "image");
    expect(image.mimeType).toBe("image/png");
    expect(result.content[0].text).not.toContain(image.data.slice(0, 20));
  }
});

test("a description never changes during a connection, and the next one has what was learned", async () => {
  const here = site();
  const first = await here.host();
  const before = await first.client.listTools();
  expect(before.tools[0].description).toContain("invoices(args?:{}):Promise<unknown>");
  expect(
    (await first.call("execute_mcp_script", { code: "(await sdk.lab.invoices()).length" }))
      .content[1].text,
  ).toContain("amountUsd:number");
  expect(
    (await first.call("execute_mcp_script", { code: "(await sdk.lab.invoices()).length" })).content,
  ).toHaveLength(1);
  expect(await first.client.listTools()).toEqual(before);
  await first.client.close();
  expect((await (await here.host()).client.listTools()).tools[0].description).toMatch(
    /amountUsd:number.*observed/,
  );
});

test("a dead or silent server does not block the others, and its error has its stderr", async () => {
  const here = site();
  const { client, call, script } = await here
    .configure({ mcpServers: { silent: SILENT, dead: DEAD, lab: here.lab } })
    .host();
  expect((await client.listTools()).tools[0].description).toMatch(
    /echo\(args[\s\S]*For silent, dead, use mcp_search_tools/,
  );
  const { value } = await script("Promise.allSettled([sdk.dead.x(), sdk.lab.echo({ value: 1 })])");
  expect(value).toMatchObject([
    { reason: { message: expect.stringContaining("no token given") } },
    { value: { value: 1 } },
  ]);
  expect((await call("mcp_search_tools", { query: "invoices" })).content[0].text).toMatch(
    /invoices\(args[\s\S]*"silent" has not answered[\s\S]*no token given/,
  );
});

test("the tool list comes from the cache while a server hangs", async () => {
  const here = site();
  const gate = here.write("gate.mjs", `import ${JSON.stringify(`file://${LAB}`)}`);
  here.configure({ mcpServers: { lab: node(gate) } });
  await here.cli(["types"]);
  here.write("gate.mjs", "setInterval(() => {}, 1000)");
  expect((await (await here.host()).client.listTools()).tools[0].description).toContain(
    "invoices(args",
  );
});

test("a connection persists, comes back after a crash, and never replays the call", async () => {
  const here = site();
  const { call, script } = await here.host();
  expect((await script("await sdk.lab.count(); sdk.lab.count()")).value).toEqual({ count: 2 });
  expect(await script("sdk.lab.crash()")).toMatchObject({
    error: { message: expect.stringContaining("the disk is on fire") },
    calls: [{ tool: "lab.crash", outcome: "unknown" }],
  });
  const after = await call("execute_mcp_script", { code: "sdk.lab.count()" });
  expect([resultOf(after).value, after.content[1].text]).toEqual([
    { count: 1 },
    expect.stringContaining('"lab" was restarted'),
  ]);
  expect(here.calls()).toEqual(["count", "count", "crash", "count"]);
});

test("a result of 64 MB passes, and only the answer is budgeted", async () => {
  const { script } = await site().host();
  const cut = await script(
    "(await sdk.lab.big({ rows: 290000 })).filter((row) => row.id % 100 === 0)",
  );
  expect(cut.truncated.cut[0].kept + cut.truncated.cut[0].omitted).toBe(2900);
  expect((await script("readHandle(input.handle).at(-1).id", { input: cut.truncated })).value).toBe(
    289_900,
  );
});

test("hybrid mode follows a server's list, and leaves a destructive tool to the host", async () => {
  const { client, call } = await site().host({ args: ["--mode", "hybrid"] });
  const names = async () => (await client.listTools()).tools.map(({ name }) => name);
  expect(
    (await client.listTools()).tools.find(({ name }) => name === "lab__drop").annotations,
  ).toEqual({ destructiveHint: true });
  expect((await call("lab__drop", { table: "t" })).content).toEqual([
    { type: "text", text: "dropped t" },
  ]);
  const changed = new Promise((resolve) =>
    client.setNotificationHandler(ToolListChangedNotificationSchema, resolve),
  );
  await call("lab__grow", {});
  await changed;
  expect(await names()).toContain("lab__extra");
});

test("--read-only hides what may write", async () => {
  const here = site();
  const { client, script } = await here.host({ args: ["--read-only", "--mode", "auto"] });
  expect(JSON.stringify(await client.listTools())).not.toMatch(/drop|count\(/);
  expect((await script("call_tool('lab', 'count', {}).error.code")).value).toBe(
    "PERMISSION_DENIED",
  );
  expect(here.calls()).toEqual([]);
});

test("where nobody can be asked, a rule or --yes lets the run resume", async () => {
  const here = site();
  const { script } = await here.host();
  const code = "await sdk.lab.count(); await sdk.lab.drop({ table: 't' })";
  const first = await script(code);
  expect(first.error).toMatchObject({
    code: "APPROVAL_REQUIRED",
    message: expect.stringMatching(/mcpScript\.policy\.allow.*--yes/),
  });
  expect((await here.cli(["code", "exec", "--resume", first.runId, "--yes"])).json()).toMatchObject(
    { value: "dropped t", replayed: { "lab.count": 1 } },
  );
  expect((await script(code, { resume: first.runId })).replayed).toEqual({
    "lab.count": 1,
    "lab.drop": 1,
  });

  const second = await script(code);
  here.configure({ mcpServers: { lab: here.lab }, mcpScript: { policy: { allow: ["lab.drop"] } } });
  expect((await script(code, { resume: second.runId })).value).toBe("dropped t");
  expect(here.calls()).toEqual(["count", "drop", "count", "drop"]);
});

test("a config that breaks while we run leaves its rules in force", async () => {
  const here = site({ policy: { deny: ["lab.count"] } });
  const { script } = await here.host();
  here.write("mcp.json", "{");
  expect((await script("call_tool('lab', 'count', {}).error.code")).value).toBe(
    "PERMISSION_DENIED",
  );
});

describe.each([
  { over: "stdio", isModern: false },
  { over: "stdio", isModern: true },
  { over: "HTTP", isModern: false, overHttp: true },
  { over: "HTTP", isModern: true, overHttp: true },
])("over $over, revision 2026-07-28: $isModern", (way) => {
  test("approvals and a server's questions reach the user; clocks stop, and nothing runs twice", async () => {
    const here = site({ limits: { timeoutMs: 2500 } });
    const questions = [];
    const onElicit = async ({ message }) => {
      questions.push(message);
      if (message.includes('"a"')) await sleep(2600);
      return message.includes("keep")
        ? { action: "decline" }
        : { action: "accept", content: message.includes("colour") ? { colour: "red" } : {} };
    };
    const { client, script } = await here.host({ ...way, onElicit });
    await client.listTools();
    const { value } = await script(`await sdk.lab.count();
      const dropped = await Promise.all(["a", "b"].map((table) => sdk.lab.drop({ table })));
      const kept = await sdk.lab.drop({ table: "keep" }).catch((error) => error.code);
      return [dropped, kept, (await sdk.lab.ask()).content];`);
    expect(value).toEqual([["dropped a", "dropped b"], "APPROVAL_DECLINED", { colour: "red" }]);
    expect(questions).toEqual([
      'Allow these 2 calls?\nlab.drop({"table":"a"})\nlab.drop({"table":"b"})',
      'Allow this call?\nlab.drop({"table":"keep"})',
      "lab asks: Which colour?",
    ]);
    expect(here.calls()).toEqual(["count", "drop", "drop", "ask"]);
  });

  test("progress comes down, and cancellation goes up", async () => {
    const here = site();
    const { call } = await here.host(way);
    const cancel = new AbortController();
    const reports = [];
    const onprogress = (report) => reports.push(report) && cancel.abort();
    await expect(
      call(
        "execute_mcp_script",
        { code: "sdk.lab.wait({ ms: 30000 })" },
        { signal: cancel.signal, onprogress },
      ),
    ).rejects.toThrow();
    expect(reports[0].message).toContain("halfway");
    await expect.poll(() => here.calls(), { timeout: 5000 }).toEqual(["wait", "cancelled"]);
  });
});

test.skipIf(process.platform === "win32").each(["end of input", "SIGTERM", "SIGKILL"])(
  "no child outlives us, after %s",
  async (ending) => {
    const here = site();
    const stubborn = {
      ...here.lab,
      command: "sh",
      args: ["-c", '"$0" "$1" --stubborn; true', process.execPath, LAB],
    };
    const { child, exited } = here.configure({ mcpServers: { stubborn } }).spawn(["serve"]);
    const params = {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: { name: "t", version: "1" },
    };
    for (const message of [
      { id: 1, method: "initialize", params },
      { id: 2, method: "tools/list" },
    ]) {
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    }
    child.stdout.resume();
    child.stderr.resume();
    await expect.poll(() => here.events(), { timeout: 20_000 }).toHaveLength(1);
    if (ending.startsWith("SIG")) child.kill(ending);
    else child.stdin.end();
    expect(await exited).toBe(ending === "SIGKILL" ? null : 0);
    await expect.poll(() => isRunning(here.events()[0].pid), { timeout: 10_000 }).toBe(false);
  },
);

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // Where nothing collects orphans, a dead one stays as a zombie.
    return process.platform !== "linux" || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test.each([{ sandbox: "deno" }, { transpiler: "esbuild" }])(
  "the config chooses %j",
  async (settings) => {
    const { script } = await site(settings).host();
    const { value } = await script(
      "enum E { A } [E.A, call_tool('lab', 'echo', { value: 1 }).ok, typeof InternalError]",
    );
    expect(value).toEqual([0, true, settings.sandbox ? "undefined" : "function"]);
  },
);
