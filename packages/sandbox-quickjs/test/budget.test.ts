import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_LIMITS } from "@x/sandbox";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { expect, onTestFinished, test } from "vitest";

const MB = 2 ** 20;

function open(options) {
  const sandbox = createQuickJSSandbox(options);
  onTestFinished(() => sandbox.close());
  return (body, { limits, ...job } = {}) =>
    sandbox.run({
      code: `async (host) => { ${body} }`,
      setup: "(host) => () => [host]",
      limits: { ...DEFAULT_LIMITS, cpuMs: 10_000, memoryBytes: 96 * MB, ...limits },
      ...job,
    });
}

function gate() {
  let open: (value?: unknown) => void;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** A sandbox in which one script holds most of the budget until `finish` is called. */
async function openFull() {
  const run = open({ memoryMb: 128 });
  const [holding, done] = [gate(), gate()];
  const onCall = () => {
    holding.open();
    return done.opened;
  };
  run("const kept = new Uint8Array(80e6); await host.call('hold')", { onCall });
  await holding.opened;
  return { run, finish: () => done.open() };
}

test("a script waits to grow, off the clock, while small ones pass", async () => {
  const { run, finish } = await openFull();
  const logs = [];
  const started = gate();
  const waiting = run("console.log(1); const a = new Uint8Array(60e6); console.log(2); return 3", {
    limits: { timeoutMs: 500 },
    onLog: ({ text }) => started.open(logs.push(text)),
  });
  await started.opened;
  expect((await run("return 1")).value).toBe(1);
  await sleep(600);
  expect(logs).toEqual(["1"]);
  finish();
  expect((await waiting).value).toBe(3);
});

test("a script whose result waits for memory sends no more calls", async () => {
  const { run, finish } = await openFull();
  const calls = [];
  const started = gate();
  const body = `const large = host.call("large");
    for (const end = Date.now() + 100; Date.now() < end; );
    const next = host.call("next");
    console.log();
    return [(await large).length, await next]`;
  const waiting = run(body, {
    onLog: started.open,
    onCall(method) {
      calls.push(method);
      return { json: method === "large" ? JSON.stringify("x".repeat(6e6)) : "1" };
    },
  });
  await started.opened;
  expect(calls).toEqual(["large"]);
  finish();
  expect((await waiting).value).toEqual([6e6, 1]);
});

test("a script with large input waits to start, and waiting ones can be cancelled", async () => {
  const { run, finish } = await openFull();
  const cancel = new AbortController();
  const logs = [];
  const started = gate();
  const { signal } = cancel;
  const growing = run("console.log(); new Uint8Array(60e6)", { signal, onLog: started.open });
  const data = JSON.stringify("x".repeat(6e6));
  const starting = run("console.log()", { signal, data, onLog: (entry) => logs.push(entry) });
  await started.opened;
  await run("return 1");
  cancel.abort();
  const codes = [(await growing).error.code, (await starting).error.code];
  expect([codes, logs]).toEqual([["CANCELLED", "CANCELLED"], []]);
  finish();
  expect((await run("return new Uint8Array(90e6).length")).value).toBe(90e6);
});

test("scripts that end at a limit give their memory back", async () => {
  const run = open({ memoryMb: 100 });
  const runaways = [
    run("const a = new Uint8Array(60e6); Array.prototype.indexOf.call({ length: 2 ** 40 }, 1)", {
      limits: { cpuMs: 100 },
    }),
    run("for (const a = []; ; ) a.push(new Uint8Array(8e6))"),
    run("return new Uint8Array(90e6).length"),
  ];
  const endings = (await Promise.all(runaways)).map(({ error, value }) => error?.code ?? value);
  expect(endings).toEqual(["TIMEOUT", "MEMORY_LIMIT", 90e6]);
});

test("64 small scripts are under way at once, however much they may use", async () => {
  const run = open({ memoryMb: 2560 });
  const all = gate();
  let arrived = 0;
  const onCall = () => {
    if (++arrived === 64) all.open({ json: "1" });
    return all.opened;
  };
  const job = { onCall, limits: { memoryBytes: 1536 * MB } };
  const runs = Array.from({ length: 64 }, () => run("return host.call('meet')", job));
  expect((await Promise.all(runs)).map(({ value }) => value)).toEqual(Array(64).fill(1));
});

test("of very many failures, the host keeps the first and the latest", async () => {
  const run = open({});
  const onCall = (message) => ({ error: { message, data: "x".repeat(MB) } });
  const traced = [];
  for (const n of [0, 6, 13]) {
    const body = `const all = [];
      for (let n = 0; n < 14; n++) all.push(await host.call(String(n)).catch((e) => e));
      throw all[${n}]`;
    traced.push((await run(body, { onCall })).error.callError?.message);
  }
  expect(traced).toEqual(["0", undefined, "13"]);
});

test("a budget that is not a positive number is refused", () => {
  expect(() => createQuickJSSandbox({ memoryMb: 0 })).toThrow("memoryMb must be a positive number");
});
