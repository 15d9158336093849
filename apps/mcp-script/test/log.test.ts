import { expect, test } from "vitest";
import { node, SOON, site } from "./site.js";

/** A gateway whose log is not read, after a server has made it log about 4 MB. */
async function floodedGateway() {
  const here = site();
  const probe = here.probe();
  const flood = here.write(
    "flood.mjs",
    "for (let i = 0; i < 8000; i++) console.error('x '.repeat(200));",
  );
  const gateway = await here.configure({ mcpServers: {} }).http("--log-level", "debug");
  gateway.child.stderr.pause();
  here.configure({
    mcpServers: { a: { ...probe, ...node("--import", `file://${flood}`, ...probe.args) } },
  });
  expect((await gateway.exec({ code: "sdk.a.whoami()" })).body.ok).toBe(true);
  return gateway;
}

test.skipIf(process.platform === "win32")(
  "with stderr unread, we answer and obey SIGTERM",
  async () => {
    const { child, exec } = await floodedGateway();
    expect((await exec({ code: "1" })).body.result).toBe(1);
    child.kill("SIGTERM");
    await expect.poll(() => child.exitCode, SOON).toBe(0);
    child.stderr.resume();
  },
);

test.skipIf(process.platform === "win32")(
  "lines that nobody read are dropped, and counted",
  async () => {
    const { child, logs } = await floodedGateway();
    child.stderr.resume();
    const counts = () =>
      logs.flatMap(({ message }) => /^(\d+) log lines were dropped/.exec(message)?.[1] ?? []);
    const kept = () => logs.filter(({ message }) => message.startsWith("x ")).length;
    await expect
      .poll(() => counts().reduce((sum, count) => sum + Number(count), kept()), SOON)
      .toBeGreaterThanOrEqual(8000);
    expect(kept()).toBeLessThan(8000);
  },
);
