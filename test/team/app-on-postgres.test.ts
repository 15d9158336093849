import { cpSync, existsSync, readdirSync, readFileSync, renameSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../apps/mcp-script/test/fixtures/release-1/shop.mjs";
import { KEY, site as newSite } from "../../apps/mcp-script/test/site.js";
import { openPostgresStore } from "../../packages/store-postgres/dist/index.js";
import { PASSWORD, SECRET, sql } from "./postgres.js";
import { SOON, useCluster } from "./stores.js";

const FIXTURE = join(import.meta.dirname, "../../apps/mcp-script/test/fixtures/release-1");
const printed = JSON.parse(readFileSync(join(FIXTURE, "printed.json"), "utf8"));
const { cluster } = useCluster();

async function siteOnPostgres() {
  const site = newSite();
  site.env.MCP_SCRIPT_DATABASE_URL = await cluster.createDatabase();
  site.env.MCP_SCRIPT_SECRET = SECRET;
  return site;
}

async function siteWithOldFolder() {
  const site = await siteOnPostgres();
  cpSync(FIXTURE, site.folder, { recursive: true });
  renameSync(site.home, join(site.folder, "old"));
  Object.assign(site.env, { PATH: dirname(process.execPath), MCP_SCRIPT_API_KEY: undefined });
  return site;
}

const exec = async (site, code, ...args) =>
  (await site.cli(["code", "exec", "--code", code, ...args])).json();
const importOld = async (site) => (await site.cli(["store", "import", "old", "--json"])).json();

test("processes share their state, and leave the state folder alone", async () => {
  const site = await siteOnPostgres();
  await exec(site, 'await store("n", 21)');
  expect(await exec(site, '2 * await load("n")')).toMatchObject({ value: 42 });
  expect((await site.cli(["activity", "--json"])).json().totals.runs).toBe(2);
  expect((await site.cli(["approve", "some-run"])).stderr).toContain("is waiting in PostgreSQL at");
  expect((await site.cli(["doctor"])).stdout).toMatch(
    /State: {2}PostgreSQL at 127.0.0.1:\d+\/test_\d, which works/,
  );
  expect(existsSync(site.home)).toBe(false);
});

test("a wrong, short or missing secret stops a command, with the reason", async () => {
  const site = await siteOnPostgres();
  await site.cli(["activity"]);
  for (const [secret, reason, command] of [
    ["x".repeat(32), "is not the one that the data in PostgreSQL", ["serve"]],
    ["short", "at least 32 characters", ["code", "exec", "--code", "1"]],
    [undefined, "needs MCP_SCRIPT_SECRET", ["activity"]],
  ]) {
    site.env.MCP_SCRIPT_SECRET = secret;
    expect(await site.cli(command)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(reason),
    });
  }
});

test("while the database is away a write is not sent, a login holds and doctor says why, and then the server recovers", async () => {
  onTestFinished(await listen());
  const site = await siteWithOldFolder();
  site.env.MCP_SCRIPT_API_KEY = KEY;
  await importOld(site);
  const server = await site.http();
  const refund = async () => (await server.exec({ code: "await sdk.shop.refund({ id: 7 })" })).body;
  const refunds = () => readFileSync(join(site.folder, "shop.log"), "utf8").match(/refund/g).length;
  const readAsUser = async () =>
    (await server.exec({ code: "await sdk.online.list_orders()" })).body;
  expect([await refund(), await readAsUser()]).toMatchObject([{ ok: true }, { ok: true }]);

  await cluster.stop();
  const [refused, doctor] = await Promise.all([refund(), site.cli(["doctor", "--json"])]);
  expect(JSON.stringify(refused)).toMatch(/STORE_UNAVAILABLE/);
  expect([refunds(), doctor.code, doctor.json().store.works]).toEqual([1, 1, false]);
  expect(JSON.stringify([refused, doctor, server.logs])).not.toContain(PASSWORD);
  expect(await readAsUser()).toMatchObject({ result: [{ id: 7 }] });

  await cluster.start();
  await expect.poll(refund, SOON).toMatchObject({ ok: true });
  server.child.kill();
  expect([await server.exited, refunds()]).toEqual([0, 2]);
});

test("the first release's state is imported whole", async () => {
  onTestFinished(await listen());
  const site = await siteWithOldFolder();
  for (const name of ["config.json", "scripts/a.js", "backups/b", "types/c.json.123"])
    site.write(`old/${name}`, "{}");
  const { parts, left } = await importOld(site);
  expect(Object.fromEntries(parts.map(({ name, copied }) => [name, copied]))).toEqual({
    activity: 2,
    "api-key.json": 1,
    "approver-key.json": 1,
    catalogs: 3,
    journals: 2,
    logins: 1,
    types: 5,
  });
  expect(left).toEqual(["backups", "config.json", "scripts"]);

  const { client } = await site.host();
  expect(JSON.stringify([client.getInstructions(), await client.listTools()])).toMatch(
    /total:\s*number/,
  );
  expect(await exec(site, "await sdk.online.list_orders()")).toMatchObject({ value: [{ id: 7 }] });
  const code =
    "const [order] = await sdk.shop.list_orders(); await sdk.shop.refund({ id: order.id })";
  expect(await exec(site, code, "--resume", printed.runId)).toMatchObject({
    ok: true,
    replayed: { "shop.refund": 1 },
  });
});

test("an import overwrites nothing, keeps ages, and a second one brings nothing back", async () => {
  const site = await siteWithOldFolder();
  const query = (text) => sql(site.env.MCP_SCRIPT_DATABASE_URL, text);
  utimesSync(site.write("old/approvals/aged", "{}"), 0, 0);
  await importOld(site);
  expect(await query("SELECT key FROM mcp_script.entries WHERE written_at < '1971-01-01'")).toEqual(
    [{ key: "aged" }],
  );
  await site.cli(["auth", "online", "--logout"]);
  expect((await importOld(site)).parts.filter(({ copied }) => copied > 0)).toEqual([]);
  expect(await query("SELECT FROM mcp_script.entries WHERE collection = 'logins'")).toEqual([]);
  expect((await site.cli(["activity", "--json"])).json().totals.runs).toBe(2);
});

test("an import copies every folder of state that the docs list", async () => {
  const site = await siteOnPostgres();
  const docs = readFileSync(join(import.meta.dirname, "../../docs/configuration.md"), "utf8");
  const section = docs.split("## The state folder")[1].split("\n## ")[0];
  for (const [, name] of section.matchAll(/`([a-z*-]+)\/`/g))
    site.write(`old/${name.replace("*", "waiting")}/k`, "1");
  expect((await importOld(site)).left).toEqual(["backups", "bin", "locks", "scripts"]);
});

test("imported keys go on working, as hashes, until they are revoked", async () => {
  const site = await siteWithOldFolder();
  const { MCP_SCRIPT_DATABASE_URL: url } = site.env;
  const onFiles = { MCP_SCRIPT_DATABASE_URL: undefined, MCP_SCRIPT_HOME: join(site.folder, "old") };
  Object.assign(site.env, onFiles);
  const personal = (await site.cli(["key", "create", "user-1"])).stdout.trim();
  const approver = (await site.cli(["key", "--approver"])).stdout.trim();
  Object.assign(site.env, { MCP_SCRIPT_DATABASE_URL: url, MCP_SCRIPT_HOME: site.home });
  await importOld(site);

  const store = await openPostgresStore({ url, secret: SECRET });
  onTestFinished(() => store.close());
  let stored = "";
  for (const { collection, key } of await sql(url, "SELECT * FROM mcp_script.entries"))
    stored += `${key} ${await store.collection(collection, { keys: /./ }).get(key)}`;
  expect(stored).toContain('"name":"user-1"');
  for (const key of [printed.key, approver, personal]) expect(stored).not.toContain(key);

  const server = await site.http();
  const status = async (key, path = "/api/v1/code/scripts") =>
    (await server.send(path, { headers: { "x-api-key": key } })).status;
  const approving = async (key) => {
    const init = { method: "POST", headers: { "x-api-key": key } };
    const { token = "none" } = await (await server.send("/api/v1/inspector/session", init)).json();
    return status(token, "/api/v1/inspector/approvals");
  };
  const keys = [printed.key, personal, approver, "0".repeat(64)];
  expect(await Promise.all(keys.map((key) => status(key)))).toEqual([200, 200, 401, 401]);
  expect(await Promise.all(keys.map(approving))).toEqual([403, 403, 200, 401]);

  for (const flag of [[], ["--approver"]])
    expect(await site.cli(["key", ...flag])).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(["key create NAME", ...flag].join(" ")),
    });
  expect((await site.cli(["key", "revoke", "_gateway"])).stdout).toContain("Revoked 2 keys");
  await importOld(site);
  await expect.poll(() => status(printed.key), SOON).toBe(401);
  expect([await approving(approver), await status(personal)]).toEqual([401, 200]);
});

test("an import copies every collection that the source opens, except those of live sessions", async () => {
  const root = join(import.meta.dirname, "../..");
  const packages = readdirSync(join(root, "packages")).filter((name) => !/^store/.test(name));
  const sources = ["apps/mcp-script", ...packages.map((name) => `packages/${name}`)]
    .map((folder) => join(root, folder, "src"))
    .flatMap((src) => readdirSync(src, { recursive: true }).map((file) => join(src, file)))
    .filter((file) => file.endsWith(".ts"));
  /** By file, the names that it works out. */
  const computed = {
    "home.ts": [],
    "journal-store.ts": ["journals", "journals-writes", "journals-other"],
    "saved-shapes.ts": ["types"],
    "session-records.ts": ["mcp-sessions-owner"],
  };
  const names = sources.flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/\.collection\(\s*(?:"([^"]*)")?/g)].flatMap(
      ([, name]) => name ?? computed[basename(file)] ?? `unknown-in-${basename(file)}`,
    ),
  );
  expect(names).toEqual(expect.arrayContaining(["keys", "quotas", "values"]));
  const site = await siteOnPostgres();
  for (const name of names.filter(Boolean)) site.write(`old/${name}/k`, "1");
  // These are of use only to a browser or a host that is connected.
  const isLive = (name) => /^(page-|mcp-|sign-ins$|logins-started$)/.test(name);
  expect((await importOld(site)).left.filter((name) => !isLive(name))).toEqual([]);
});
