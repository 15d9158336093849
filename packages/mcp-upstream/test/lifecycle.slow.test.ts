import { once } from "node:events";
import { describe, expect, it } from "vitest";
import * as v1 from "./fixtures/sdk-v1.mjs";
import * as v2 from "./fixtures/sdk-v2.mjs";
import {
  clientProcess,
  eventually,
  failure,
  isRunning,
  nodeSpec,
  open,
  openRaw,
  rawSpec,
  remoteSpec,
  serve,
} from "./helpers.js";

describe.skipIf(process.platform === "win32")("no process outlives us", () => {
  const { command, args } = rawSpec({ stubborn: true });
  const wrapped = nodeSpec(["-c", '"$@"; true', "sh", command, ...args], { command: "sh" });

  it("on close, even behind a shell and deaf to end of input and SIGTERM", async () => {
    const upstream = open(wrapped);
    const { pid } = await upstream.callTool("pid");
    expect(isRunning(pid)).toBe(true);
    await upstream.close();
    await eventually(() => expect(isRunning(pid)).toBe(false));
  });

  it("when the server dies and leaves a helper behind", async () => {
    const upstream = open(rawSpec());
    const { pid } = await upstream.callTool("helper");
    await failure(upstream.callTool("exit"));
    await eventually(() => expect(isRunning(pid)).toBe(false));
  });

  it.each(["exit", "SIGKILL"])("when we end by %s", async (how) => {
    const { child, call } = clientProcess(wrapped);
    const { pid } = await call("pid");
    expect(isRunning(pid)).toBe(true);
    if (how === "exit") child.stdin.write("exit\n");
    else child.kill(how);
    await eventually(() => expect(isRunning(pid)).toBe(false));
  });

  it("and nothing keeps us alive after close", async () => {
    const { child, call } = clientProcess(rawSpec({ modern: true }));
    await call("pid");
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
  });
});

describe("a server that stops", () => {
  async function stop(server) {
    const { port } = server.address();
    server.close().closeAllConnections();
    await once(server, "close");
    return () => once(server.listen(port, "127.0.0.1"), "listening");
  }

  it("is failed after a refresh, and ready again after a listing", async () => {
    const { listener, upstream } = await openRaw("json");
    await upstream.listTools();
    const restart = await stop(listener);
    await failure(upstream.listTools({ refresh: true }));
    expect(upstream.status().state).toBe("failed");
    await restart();
    await upstream.listTools();
    expect(upstream.status().state).toBe("ready");
    expect(upstream.status()).not.toHaveProperty("error");
  });

  it.each([
    ["2025-11-25", v1.http],
    ["2026-07-28", v2.http],
  ])("is noticed, and so is its return, while idle on revision %s", async (_, createHandler) => {
    const { server, url } = await serve(await createHandler());
    const upstream = open(remoteSpec(url));
    await upstream.listTools();
    const restart = await stop(server);
    await eventually(() => expect(upstream.status().state).toBe("failed"));
    await restart();
    await eventually(() => expect(upstream.status().state).toBe("ready"));
  });
});
