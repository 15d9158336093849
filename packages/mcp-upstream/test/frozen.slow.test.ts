import { describe, expect, it } from "vitest";
import { eventually, failure, isRunning, nodeSpec, open, openRaw, rawSpec } from "./helpers.js";

const soon = () => ({ signal: AbortSignal.timeout(300) });

describe.runIf(process.platform === "linux")("a suspended server", () => {
  const { command, args } = rawSpec();

  it.each([
    ["started directly", rawSpec()],
    ["behind a shell", nodeSpec(["-c", '"$@"; true', "sh", command, ...args], { command: "sh" })],
  ])("%s fails its call, and is replaced for the next", async (_, spec) => {
    const upstream = open(spec);
    const { pid } = await upstream.callTool("pid");
    process.kill(pid, "SIGSTOP");
    expect(await failure(upstream.callTool("pid"))).toMatchObject({
      code: "CONNECTION_LOST",
      sent: true,
      message: 'Server "s" was suspended, and has stopped responding',
    });
    expect((await upstream.callTool("pid")).pid).not.toBe(pid);
    await eventually(() => expect(isRunning(pid)).toBe(false));
  });
});

it("replaces a server that stays blocked after its call was given up", async () => {
  const upstream = open(rawSpec());
  const { pid } = await upstream.callTool("pid");
  await failure(upstream.callTool("block", { ms: 1e9 }, soon()));
  expect((await upstream.callTool("pid")).pid).not.toBe(pid);
  expect(upstream.status()).toMatchObject({ state: "ready", restarts: 1 });
});

it.each(["json", "sse"])("names a server over %s that has gone silent", async (style) => {
  const { server, upstream } = await openRaw(style, {}, { startupTimeoutMs: 5000 });
  await upstream.listTools();
  server.intercept = () => true;
  await failure(upstream.callTool("any", {}, soon()));
  const error = await failure(upstream.callTool("any"));
  expect(error).toMatchObject({ code: "START_TIMEOUT", sent: false, server: "s" });
  expect(upstream.status().state).toBe("failed");
});

it("spares a server that is busy with a call that somebody still wants", async () => {
  const upstream = open(rawSpec());
  const { pid } = await upstream.callTool("pid");
  const long = upstream.callTool("block", { ms: 14_000 });
  await failure(upstream.callTool("pid", {}, soon()));
  expect(await upstream.callTool("pid")).toEqual({ pid });
  expect(await long).toEqual({});
});

it.each([
  ["soon finishes a call that was given up", {}, "block"],
  ["ignores pings", { silent: ["ping"] }, "hang"],
])("spares a server that %s", async (_, options, tool) => {
  const upstream = open(rawSpec(options));
  const { pid } = await upstream.callTool("pid");
  await failure(upstream.callTool(tool, { ms: 4000 }, soon()));
  expect(await upstream.callTool("pid")).toEqual({ pid });
});
