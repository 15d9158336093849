import { readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createFileStore } from "@x/store/files";
import { describe, expect, test } from "vitest";
import { open, READ_ONLY, tempFolder, text } from "./world.js";

const ROWS =
  '[{"id":9007199254740993,"amount":5,"note":"confidential"},{"id":2,"amount":7,"note":""}]';
const servers = {
  s: {
    rows: { ...READ_ONLY, run: () => text(ROWS) },
    put: { run: ({ ms = 0 }) => sleep(ms, text("done")) },
  },
};
const openIn = (folder, origin = "here") =>
  open(servers, { store: createFileStore(folder), journal: { origin } });
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

test("a value reaches another client whole, with or without await, and is encrypted", async () => {
  const folder = tempFolder();
  const [first, second] = [await openIn(folder), await openIn(folder)];
  const stored = await first.run('const rows = await sdk.s.rows(); store("rows", rows); rows');
  expect(stored.hints).toEqual([
    expect.stringMatching(/load\("rows"\) gives \{.*amount:number.*\}\[\] \(2 items\)$/),
  ]);
  await first.run('await store("__proto__", null)');
  const { value } = await second.run('[load("rows"), await load("rows"), load("__proto__")]');
  expect(value).toEqual([stored.value, stored.value, null]);
  expect(value[0][0].id).toBe("9007199254740993");
  for (const path of filesIn(join(folder, "values")))
    expect(path + readFileSync(path, "latin1")).not.toMatch(/confidential|rows|amount/);
});

test("another caller or project has values of its own", async () => {
  const folder = tempFolder();
  const { run } = await openIn(folder);
  await run('store("a", 1)', { caller: "ann" });
  const elsewhere = await openIn(folder, "there");
  for (const { error } of [
    await run('load("a")'),
    await run('load("a")', { caller: "bob" }),
    await elsewhere.run('load("a")', { caller: "ann" }),
  ])
    expect(error.message).toContain("Nothing is stored");
  expect((await run('load("a")', { caller: "ann" })).value).toBe(1);
});

test("without an origin, clients share values only if they have the same servers", async () => {
  const store = createFileStore(tempFolder());
  const runOn = async (identity, code) => (await open(servers, { store, identity })).run(code);
  await runOn("staging", 'store("a", 1)');
  expect((await runOn("staging", 'load("a")')).value).toBe(1);
  expect((await runOn("production", 'load("a")')).ok).toBe(false);
});

test("a name that is missing, removed or expired is an error that lists the others", async () => {
  const folder = tempFolder();
  const { run } = await openIn(folder);
  await run('store("a", 1); store("b", 2); store("c", 3)');
  expect((await run('store("c", undefined)')).hints).toEqual(['Removed the stored "c".']);
  expect((await run('1;\nload("c")')).error).toMatchObject({
    message: expect.stringContaining('no value named "c". Stored: "a", "b".'),
    line: 2,
  });
  const longAgo = new Date(Date.now() - 8 * 86_400_000);
  for (const path of filesIn(folder)) utimesSync(path, longAgo, longAgo);
  expect((await run('load("a")')).error.message).toContain("lasts 7 days");
});

test("what cannot be stored is refused with the reason", async () => {
  const { run } = await open(servers);
  for (const [code, reason] of [
    ['store("a", ({}).typo)', "the value is undefined"],
    ["store({ a: 1 })", "1 to 100 characters"],
    ['store("a", sdk.s.rows())', "await it first"],
    ['store("a", { total: NaN })', "total is NaN"],
    ["for (let i = 0; i <= 1000; i++) try { load('n' + i) } catch {} load('a')", "1000 names"],
  ])
    expect((await run(code)).error.message).toContain(reason);
});

test("each limit is named, and binds only its own caller", async () => {
  const { run } = await open({}, { limits: { memoryMb: 512, cpuMs: 60_000 } });
  await run('store("mine", 1)');
  const errorOf = async (caller, code) => (await run(code, { caller })).error.message;
  expect(await errorOf("a", 'for (let i = 0; ; i++) store("n" + i, i)')).toMatch(
    /"n100".*100 names/,
  );
  expect((await run('store("n0", 5)', { caller: "a" })).ok).toBe(true);
  expect(await errorOf("b", 'store("big", "x".repeat(17e6))')).toContain("one value is 16 MB");
  expect(await errorOf("b", 'for (const name of "abcde") store(name, "x".repeat(14e6))')).toMatch(
    /"e".*all values is 64 MB/,
  );
  expect((await run('load("mine")')).value).toBe(1);
}, 30_000);

test("scripts that store at once lose no name", async () => {
  const folder = tempFolder();
  const clients = [await openIn(folder), await openIn(folder)];
  await Promise.all([0, 1, 2, 3, 4, 5].map((n) => clients[n % 2].run(`store("n${n}", ${n})`)));
  expect((await clients[0].run('load("x")')).error.message.match(/"n\d"/g)).toHaveLength(6);
});

test("loaded data makes the allowances grow", async () => {
  const { run } = await open({});
  await run('store("text", input.text)', { input: { text: "x".repeat(3e6) } });
  const grow = "new Uint8Array(40e6).length";
  expect((await run(grow)).error.code).toBe("MEMORY_LIMIT");
  expect((await run(`load("text"); ${grow}`)).value).toBe(40e6);
});

describe("a resumed script", () => {
  const COUNT = 'store("n", load("n") + 1); await sdk.s.put({ n: load("n") });';

  test("loads what it did before, in any process, and does not store it again", async () => {
    const folder = tempFolder();
    const [first, second] = [await openIn(folder), await openIn(folder)];
    await first.run('store("n", 1)');
    const { runId } = await first.run(`${COUNT} null.x`);
    await first.run('store("n", load("n") + 10)');
    const resumed = await second.run(`${COUNT} load("n")`, { resume: runId });
    expect(resumed).toMatchObject({ value: 2, replayed: { "s.put": 1 } });
    expect(second.calls).toEqual([]);
    expect((await second.run('load("n")')).value).toBe(12);
  });

  test("misses again what it had coped without, but finds what it had failed on", async () => {
    const { run, calls } = await open(servers);
    const code = `try { load("n") } catch { store("n", 0) } ${COUNT} load("late")`;
    const { runId } = await run(code);
    await run('store("late", "found")');
    expect((await run(code, { resume: runId })).value).toBe("found");
    expect(calls).toEqual([["put", { n: 1 }]]);
    expect((await run('load("n")')).value).toBe(1);
  });

  test("keeps the order of parallel branches that store between their writes", async () => {
    const { run, calls } = await openIn(tempFolder());
    const code = `const order = [];
      await Promise.all([150, 0].map(async (ms) => {
        await sdk.s.put({ ms });
        store("at" + ms, Math.random() + input.attempt);
        await sdk.s.put({ after: ms });
        order.push(ms);
      }));`;
    const { runId } = await run(`${code} null.x`, { input: { attempt: 1 } });
    const resumed = await run(`${code} order`, { resume: runId, input: { attempt: 2 } });
    expect(resumed).toMatchObject({ value: [0, 150] });
    expect(calls).toHaveLength(4);
  });
});

describe("a script is told", () => {
  test("of a field that a stored value lacks", async () => {
    const { run } = await open(servers);
    await run('store("rows", await sdk.s.rows()); store("state", { page: 1 })');
    expect((await run('load("rows").map((r) => r.amuont)')).hints).toEqual([
      'Line 1: amuont was never seen in load("rows")[]. Did you mean amount?',
    ]);
    for (const code of [
      'load("state").cursor ? 1 : 0',
      'const load = () => [{ amuont: 1 }]; load("rows").map((r) => r.amuont)',
      'store("rows", [{ amuont: 1 }]); load("rows").map((r) => r.amuont)',
    ])
      expect(`${(await run(code)).hints}`).not.toContain("never seen");
  });

  test("where a variable of an earlier script went", async () => {
    const { run } = await open(servers);
    await run('const rows = [1], x = 2; const { a: total } = { a: 1 }; store("kept", 1)');
    await run("async () => { let inner = 1; globalThis.cache = 2 }");
    const messageOf = async (code, request?) => (await run(code, request)).error.message;
    expect(await messageOf("kept + 1")).toContain('write load("kept")');
    for (const name of ["rows", "x", "total", "inner", "cache"])
      expect(await messageOf(name)).toContain(
        `nothing lasts between scripts. Make it again; store("${name}"`,
      );
    expect(await messageOf("typo")).toMatch(/is not defined$/);
    expect(await messageOf("{ const rows = 1 } rows")).toMatch(/is not defined$/);
    expect(await messageOf("[rows, kept]", { caller: "bob" })).toMatch(/is not defined$/);
  });

  test("at once that globalThis does not last", async () => {
    const { run } = await open(servers);
    expect((await run("1;\nglobalThis.rows = [1]")).hints).toEqual([
      expect.stringMatching(/^Line 2: .*store\("rows", value\)/),
    ]);
    expect((await run("Object.assign(globalThis, { a: 1 }); 1")).hints).toHaveLength(1);
    expect((await run('await sdk.s.put({ js: "globalThis.a = 1" })')).hints).toBeUndefined();
  });

  test("to await what it parses", async () => {
    const { run } = await open(servers);
    expect((await run("parse.csv(sdk.s.rows())")).hints[0]).toContain(
      "parse.csv is given a promise",
    );
    const own = "const parse = { csv: async (text) => await text }; await parse.csv(sdk.s.rows())";
    expect((await run(own)).hints).toBeUndefined();
  });

  test("to write sdk before a server named store", async () => {
    const { run } = await open({ store: servers.s });
    expect((await run("store.rows()")).error.message).toContain("Write sdk.store.");
  });
});

test.each(["const", "let", "var"])(
  "a script's own %s store and load are its own",
  async (keyword) => {
    const { run } = await open({});
    const code = `${keyword} store = new Map([[1, 2]]); function load() { return store.get(1) } load()`;
    expect(await run(code)).toEqual({ ok: true, value: 2, runId: expect.any(String) });
  },
);
