import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "vitest";
import { isRunning, SOON, site } from "./site.js";

const WHOAMI = { code: "sdk.a.whoami()" };
const hold = (here) => `await sdk.a.hold({ until: ${JSON.stringify(join(here.folder, "go"))} })`;
const messagesOf = (logs) => logs.map(({ message }) => message);

test.each(["REST", "code exec"])(
  "over %s, a deny that is added during a run stops its next call",
  async (frontEnd) => {
    const here = site();
    const mcpServers = { a: here.probe() };
    here.configure({ mcpServers });
    const code = `await sdk.a.write(); ${hold(here)}; await sdk.a.write()`;
    const run =
      frontEnd === "REST"
        ? (await here.http()).exec({ code }).then(({ body }) => body)
        : here.cli(["code", "exec", "--code", code]).then(({ json }) => json());
    await expect.poll(() => here.calls(), SOON).toEqual(["write", "hold"]);
    here.configure({ mcpServers, mcpScript: { policy: { deny: ["a.write"] } } });
    here.write("go", "");
    expect((await run).error.cause).toMatchObject({
      code: "PERMISSION_DENIED",
      server: "a",
      tool: "write",
    });
    expect(here.calls()).toEqual(["write", "hold"]);
  },
);

test("a call that is denied while it waits for approval is not made", async () => {
  const here = site();
  const configure = (policy) =>
    here.configure({ mcpServers: { a: here.probe() }, mcpScript: { policy } });
  const { script } = await configure({ ask: ["a.write"] }).host({
    onElicit() {
      configure({ deny: ["a.write"] });
      return { action: "accept", content: {} };
    },
  });
  expect((await script("sdk.a.write()")).error.cause.code).toBe("PERMISSION_DENIED");
  expect(here.calls()).toEqual([]);
});

test("servers are added, mended, disabled and removed, and the others keep their process", async () => {
  const here = site();
  const a = here.probe();
  const { exec, send } = await here.configure({ mcpServers: { a } }).http();
  const whoami = async (server) => (await exec({ code: `sdk.${server}.whoami()` })).body;
  const inspect = async (path) => (await send(`/api/v1/inspector/${path}`)).json();
  const description = async () => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
    const headers = { "content-type": "application/json" };
    return (await send("/mcp", { method: "POST", body, headers })).text();
  };
  const { pid } = (await whoami("a")).result;
  expect(await description()).not.toMatch(/\blate\b/);

  const before = await inspect("pulse");
  here.configure({ mcpServers: { a, late: { command: "no-such-program" } } });
  expect((await whoami("late")).error.message).toContain("no-such-program");
  expect((await inspect("pulse")).stamps.servers).not.toBe(before.stamps.servers);

  // No request comes, and still the mended server starts.
  here.configure({ mcpServers: { a, late: here.probe() } });
  await expect.poll(() => here.pids(), SOON).toHaveLength(2);
  const [, latePid] = here.pids();
  expect((await whoami("late")).result.pid).toBe(latePid);
  await expect.poll(description, SOON).toMatch(/\blate\b/);

  here.configure({ mcpServers: { a, late: { ...here.probe(), disabled: true } } });
  await expect.poll(() => isRunning(latePid), SOON).toBe(false);
  expect((await whoami("late")).ok).toBe(false);
  expect(await inspect("servers")).toMatchObject([{ state: "ready" }, { state: "disabled" }]);

  const tuned = { disabledTools: ["write"], toolTimeoutMs: 300, startupTimeoutMs: 20_000 };
  here.configure({ mcpServers: { a: { ...a, ...tuned } } });
  expect((await exec({ code: "sdk.a.write()" })).body.ok).toBe(false);
  expect((await exec({ code: hold(here) })).body.error.message).toContain("300 ms");
  expect((await whoami("a")).result.pid).toBe(pid);

  here.configure({ mcpServers: {} });
  expect((await whoami("a")).ok).toBe(false);
  expect(await inspect("tools")).toEqual([]);
  await expect.poll(() => isRunning(pid), SOON).toBe(false);
});

test("a replaced server finishes its call in flight, while its successor takes new ones", async () => {
  const here = site();
  const configure = (LABEL) => here.configure({ mcpServers: { a: here.probe({ LABEL }) } });
  const { exec } = await configure("old").http();
  const run = exec({ code: hold(here) });
  await expect.poll(() => here.calls(), SOON).toEqual(["hold"]);
  configure("new");
  expect((await exec(WHOAMI)).body.result.label).toBe("new");
  here.write("go", "");
  const { label, pid } = (await run).body.result;
  expect(label).toBe("old");
  await expect.poll(() => isRunning(pid), SOON).toBe(false);
});

test.each([
  ["an envFile", (probe, path) => ({ ...probe(), envFile: path }), "LABEL="],
  ["a file reference", (probe, path) => probe({ LABEL: `\${file:${path}}` }), ""],
])("%s is followed as it is created, edited and removed", async (_kind, entryFor, prefix) => {
  const here = site();
  const path = join(here.folder, "label");
  const mcpServers = { a: entryFor((env) => here.probe(env), path), b: here.probe() };
  const { exec, logs } = await here.configure({ mcpServers }).http();
  const whoami = async (server) => (await exec({ code: `sdk.${server}.whoami()` })).body;
  const other = (await whoami("b")).result.pid;
  expect((await whoami("a")).error.message).toContain("label does not exist");

  for (const label of ["first", "second"]) {
    // Renamed into place, so that each edit is one change.
    here.write("label.new", prefix + label);
    renameSync(`${path}.new`, path);
    expect((await whoami("a")).result.label).toBe(label);
  }

  rmSync(path);
  expect((await whoami("a")).error.message).toContain("label does not exist");
  expect((await whoami("b")).result.pid).toBe(other);
  const reloads = () => messagesOf(logs).filter((message) => message.startsWith("Reloaded"));
  await expect.poll(reloads, SOON).toHaveLength(3);
});

test("a file that a reloaded config names for the first time is followed too", async () => {
  const here = site();
  const { exec } = await here.configure({ mcpServers: { a: here.probe() } }).http();
  here.write("a.env", "LABEL=first");
  here.configure({ mcpServers: { a: { ...here.probe(), envFile: "a.env" } } });
  expect((await exec(WHOAMI)).body.result.label).toBe("first");
  here.write("a.env", "LABEL=second");
  expect((await exec(WHOAMI)).body.result.label).toBe("second");
});

test("hybrid mode tells the host of changes to servers and to the policy", async () => {
  const here = site();
  const mcpServers = { a: here.probe() };
  const { client } = await here.configure({ mcpServers }).host({ args: ["--mode", "hybrid"] });
  const list = async () => (await client.listTools()).tools.map(({ name }) => name);
  // Like a host, it lists again only when it is told to.
  let names = await list();
  client.setNotificationHandler(ToolListChangedNotificationSchema, async () => {
    names = await list();
  });
  here.configure({ mcpServers: { ...mcpServers, b: here.probe() } });
  await expect.poll(() => names, SOON).toEqual(expect.arrayContaining(["a__write", "b__write"]));
  here.configure({
    mcpServers: { ...mcpServers, b: here.probe() },
    mcpScript: { policy: { deny: ["*.write"] } },
  });
  await expect.poll(() => names, SOON).not.toContain("a__write");
});

test("a config that cannot be used leaves the last good one, and the log says why once", async () => {
  const here = site();
  const mcpServers = { a: here.probe() };
  const { exec, logs } = await here
    .configure({ mcpServers, mcpScript: { policy: { deny: ["a.write"] } } })
    .http();
  const { pid } = (await exec(WHOAMI)).body.result;
  const reasons = () => messagesOf(logs).filter((message) => message.includes("stays as it was"));
  const texts = [
    '{"mcpServers":{',
    '{"mcpScript":{"polcy":{}}}',
    "",
    " \n",
    "// cut short\n",
    undefined,
  ];
  for (const text of texts) {
    if (text === undefined) rmSync(here.config);
    else here.replaceConfig(text);
    expect((await exec({ code: "sdk.a.write()" })).body.ok).toBe(false);
    expect((await exec(WHOAMI)).body.result.pid).toBe(pid);
  }
  expect(here.calls()).not.toContain("write");

  here.write("elsewhere/one.js", "1");
  here.configure({ mcpServers, mcpScript: { scriptsDir: "elsewhere", limits: { cpuMs: 900 } } });
  expect((await exec({ code: "sdk.a.write()" })).body.result.pid).toBe(pid);
  expect((await exec({ script: "one" })).body.result).toBe(1);
  await expect
    .poll(() => messagesOf(logs), SOON)
    .toContain("Restart to apply the change to: limits.");
  expect(reasons()).toEqual(
    [/mcp\.json:1/, /Did you mean policy/, /empty/, /empty/, /empty/, /missing/].map((reason) =>
      expect.stringMatching(reason),
    ),
  );
});
