import { expect, it } from "vitest";
import * as v1 from "./fixtures/sdk-v1.mjs";
import {
  failure,
  fixture,
  interceptable,
  nodeSpec,
  open,
  openRaw,
  rawSpec,
  remoteSpec,
  serve,
} from "./helpers.js";

it.each(["stdio", "http", "sse"])("passes a 64 MB result over %s", async (transport) => {
  const spec =
    transport === "stdio"
      ? nodeSpec([fixture("sdk-server.mjs"), "v1", "stdio"])
      : remoteSpec((await serve(await (transport === "sse" ? v1.sse : v1.http)())).url, {
          transport,
        });
  const { content } = await open(spec).callTool("big", { bytes: 64 * 2 ** 20 });
  expect(content[0].text === "é".repeat(32 * 2 ** 20)).toBe(true);
});

it.each(["application/json", "text/event-stream"])("caps an endless %s answer", async (type) => {
  const server = await interceptable(await v1.http());
  const upstream = open(remoteSpec(server.url));
  await upstream.listTools();
  const chunk = Buffer.from(`: ${"x".repeat(2 ** 20)}\n`);
  server.intercept = (_, response) => {
    response.on("drain", () => response.write(chunk));
    response.writeHead(200, { "content-type": type }).write(chunk);
    return true;
  };
  expect(await failure(upstream.callTool("echo"))).toMatchObject({ code: "TOO_LARGE" });
});

it("replaces a process after a message over the limit", async () => {
  const upstream = open(rawSpec());
  const error = await failure(upstream.callTool("flood"));
  expect(error).toMatchObject({ code: "TOO_LARGE", sent: true });
  expect(error.message).toContain("256 MiB");
  await upstream.callTool("pid");
  expect(upstream.status().restarts).toBe(1);
});

it("refuses a list whose pages never end", async () => {
  const { server, upstream } = await openRaw("json");
  let pages = 0;
  const description = "x".repeat(500_000);
  server.page = ({ cursor = "" } = {}) => ({
    tools: [{ name: `t${cursor}`, description }],
    nextCursor: ++pages < 200 ? `${cursor}1` : undefined,
  });
  expect(await failure(upstream.listTools())).toMatchObject({ code: "TOO_LARGE" });
  expect(pages).toBe(135);
});

it("fails a silent server at its timeout, at once thereafter, and holds up no other", async () => {
  const options = { silent: ["initialize"], stderr: "Ok to proceed? (y)" };
  const silent = open(rawSpec(options, { startupTimeoutMs: 2000 }));
  const pending = failure(silent.listTools());
  expect(await open(rawSpec()).listTools()).toEqual([]);
  expect(await pending).toMatchObject({
    code: "START_TIMEOUT",
    sent: false,
    message: 'Server "s" did not answer in 2000 ms; stderr: Ok to proceed? (y)',
  });
  expect((await failure(silent.listTools())).message).toMatch(/not tried again for \d s/);
});

it("gives up on a list that never comes, while calls go on", async () => {
  const upstream = open(rawSpec({ silent: ["tools/list"] }, { startupTimeoutMs: 1500 }));
  expect((await failure(upstream.listTools())).message).toMatch(/did not list its tools in 1500/);
  expect(await upstream.callTool("pid")).toHaveProperty("pid");
});
