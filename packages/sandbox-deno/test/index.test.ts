import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DEFAULT_LIMITS } from "@x/sandbox";
import * as api from "@x/sandbox-deno";
import { expect, onTestFinished, test } from "vitest";
import { findDeno } from "../src/find-deno.js";

const MB = 2 ** 20;

function open(options = {}) {
  const sandbox = api.createDenoSandbox({ minEngines: 1, ...options });
  onTestFinished(() => sandbox.close());
  return (body, { limits = {}, ...job } = {}) =>
    sandbox.run({
      code: `async (host) => {${body}}`,
      setup: "(host) => () => [host]",
      limits: { ...DEFAULT_LIMITS, cpuMs: 20_000, ...limits },
      ...job,
    });
}

test("exports", () => {
  expect(Object.keys(api)).toEqual(["createDenoSandbox"]);
});

test("denoPath is used, and a wrong one is named", async () => {
  expect(await open({ denoPath: findDeno(undefined) })("return 1")).toMatchObject({ value: 1 });

  const folder = mkdtempSync(join(tmpdir(), "sandbox-deno-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const denoPath = join(folder, "deno");
  expect(() => open({ denoPath })).toThrow(`There is no Deno executable at ${denoPath}`);
  writeFileSync(denoPath, "");
  expect((await open({ denoPath })("return 1")).error).toEqual({
    code: "SANDBOX_ERROR",
    message: expect.stringMatching(/^The sandbox could not start: .*spawn/),
  });
});

test("maxMemoryBytes caps any limit, and the message gives the cap", async () => {
  const run = open({ maxMemoryBytes: 32 * MB });
  const fill = (megabytes) =>
    run(`return new Uint8Array(${megabytes * MB}).fill(1).length`, {
      limits: { memoryBytes: 512 * MB },
    });
  expect((await fill(30)).value).toBe(30 * MB);
  expect((await fill(64)).error.message).toBe("The script needed more than 32 MB of memory");
  expect(() => open({ maxMemoryBytes: Number.NaN })).toThrow(/maxMemoryBytes/);
});

test("an allowance that has grown is enforced at its new size", async () => {
  const run = open();
  const keep = (megabytes) =>
    run(
      `await host.call("x"); return Array.from({ length: ${megabytes} }, () => new Uint8Array(${MB}).fill(1)).length`,
      {
        limits: { memoryBytes: { base: 16 * MB, perByte: 0, perCall: 84 * MB, max: 512 * MB } },
        onCall: () => ({ json: "1", isToolData: true }),
      },
    );
  expect((await keep(95)).value).toBe(95);
  expect((await keep(125)).error.message).toMatch("100 MB");
});

test("an allocation that V8 does not survive is still a memory limit", async () => {
  expect((await open()("new Uint8Array(2 ** 33)")).error.code).toBe("MEMORY_LIMIT");
});

test("V8's words for a fatal allocation mean nothing from a script", async () => {
  const words = JSON.stringify("\n# Fatal JavaScript out of memory: Reached heap limit\n");
  const run = open();
  expect((await run(`console.error(${words}); throw ${words}`)).error.code).toBe("RUNTIME_ERROR");
  const code = `throw { get message() { throw new Error(${words}) } }`;
  expect((await run("", { code })).error.code).toBe("SYNTAX_ERROR");
});

test("500 MB of short-lived objects fit in 16 MB", async () => {
  const body =
    "for (let i = 0; i < 6e6; i++) globalThis.last = [{ i, text: 'x' + i }, i]; return last[1]";
  expect((await open()(body)).value).toBe(6e6 - 1);
});

test("a reply's raw lone surrogates and byte order mark are not altered", async () => {
  const run = open();
  const reply = (json) => run("return host.call('x')", { onCall: () => ({ json }) });
  expect((await reply('"a\ud800😀"')).value).toBe("a\ud800😀");
  expect((await reply("\ufeff1")).error.message).toMatch("not valid JSON");
});

test("what V8 has beyond the standard globals is gone", async () => {
  const names = ["Atomics", "SharedArrayBuffer", "WebAssembly", "Temporal", "DisposableStack"];
  const body = `return ${JSON.stringify(names)}.filter((name) => name in globalThis)`;
  expect((await open()(body)).value).toEqual([]);
});

test("messages sent as the stack runs out arrive whole or not at all", async () => {
  const body = `
    let sent = 0;
    (function dive() {
      try { dive() } catch {}
      if (sent < 20) { console.log("hello"); sent++ }
    })();
    return sent;`;
  const logs = [];
  const outcome = await open()(body, { onLog: ({ text }) => logs.push(text) });
  expect([outcome.value, logs]).toEqual([20, Array(20).fill("hello")]);
});
