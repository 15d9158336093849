// What the first release stored opens whole. See fixtures/release-1/README.md.
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "./fixtures/release-1/shop.mjs";
import { site as newSite } from "./site.js";

const FIXTURE = join(import.meta.dirname, "fixtures/release-1");
const printed = JSON.parse(readFileSync(join(FIXTURE, "printed.json"), "utf8"));

/** A machine with a copy of the fixture. Copying gives fresh times, so no journal has expired. */
function upgraded() {
  const site = newSite();
  cpSync(FIXTURE, site.folder, { recursive: true });
  site.env.PATH = dirname(process.execPath);
  site.env.MCP_SCRIPT_API_KEY = undefined;
  const log = join(site.folder, "shop.log");
  const shopLog = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
  return { site, shopLog };
}

const declaredFor = async (site, server) => (await site.cli(["types", "--server", server])).stdout;

test.each(["shop", "branch"])("%s has its learned types without a call", async (server) => {
  const { site, shopLog } = upgraded();
  const declared = await declaredFor(site, server);
  expect(declared).toMatch(/total:\s*number/);
  expect(declared).toMatch(/refunded:\s*boolean/);
  expect(shopLog().filter((event) => event !== "start")).toEqual([]);
});

test("the cached catalogs and types serve a host without starting a server", async () => {
  const { site, shopLog } = upgraded();
  const { client } = await site.host();
  const offered = JSON.stringify([client.getInstructions(), await client.listTools()]);
  expect(offered.match(/list_orders\(/g)).toHaveLength(3);
  expect(offered).toMatch(/total:\s*number/);
  expect(shopLog()).toEqual([]);
});

test("the login is used", async () => {
  onTestFinished(await listen());
  const { site } = upgraded();
  const list = () => site.cli(["code", "exec", "--code", "await sdk.online.list_orders()"]);
  expect((await list()).json()).toMatchObject({ ok: true, value: [{ id: 7 }] });
  await site.cli(["auth", "online", "--logout"]);
  expect((await list()).json().ok).toBe(false);
});

test("activity lists the runs", async () => {
  const { records } = (await upgraded().site.cli(["activity", "--json"])).json();
  expect(records.map(({ outcome, calls }) => [outcome, calls.length])).toEqual([
    ["ok", 4],
    ["RUNTIME_ERROR", 2],
  ]);
});

test("the keys are the same", async () => {
  const { site } = upgraded();
  const keys = await Promise.all([site.cli(["key"]), site.cli(["key", "--approver"])]);
  expect(keys.map(({ stdout }) => stdout.trim())).toEqual([printed.key, printed.approverKey]);
});

test("the exported types import", async () => {
  const { site } = upgraded();
  rmSync(join(site.home, "types"), { recursive: true });
  expect(await declaredFor(site, "shop")).not.toContain("total");
  await site.cli(["types", "--server", "shop", "--import", "types.json"]);
  expect(await declaredFor(site, "shop")).toMatch(/total:\s*number/);
});

test("the failed run resumes by its id, and does not repeat its write", async () => {
  const { site, shopLog } = upgraded();
  const code =
    "const [order] = await sdk.shop.list_orders(); await sdk.shop.refund({ id: order.id })";
  const resumed = await site.cli(["code", "exec", "--resume", printed.runId, "--code", code]);
  expect(resumed.json()).toMatchObject({
    ok: true,
    value: { refunded: true },
    replayed: { "shop.list_orders": 1, "shop.refund": 1 },
  });
  expect(shopLog()).not.toContain("refund");
});

test("it lists its calls but sends no new one, since it does not say which server it was made with", async () => {
  const { site, shopLog } = upgraded();
  const code = `const [order] = await sdk.shop.list_orders();
    await sdk.shop.refund({ id: order.id }); await sdk.shop.refund({ id: 99 })`;
  const { error, calls } = (
    await site.cli(["code", "exec", "--resume", printed.runId, "--code", code])
  ).json();
  expect(error).toMatchObject({
    code: "RESUME_DIVERGED",
    message: expect.stringContaining("earlier release"),
  });
  expect(calls.map(({ tool, outcome }) => `${tool} ${outcome}`)).toEqual([
    "shop.list_orders finished",
    "shop.refund finished",
  ]);
  expect(shopLog()).not.toContain("refund");
});
