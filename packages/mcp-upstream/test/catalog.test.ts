import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createMemoryStore } from "@x/store";
import { describe, expect, it, vi } from "vitest";
import { failure, fixture, open, rawSpec, tempFolder } from "./helpers.js";

const tool = (name, more = {}) => ({ name, inputSchema: { type: "object" }, ...more });

describe("listing", () => {
  it.each([false, true])("degrades only the bad tool (modern: %s)", async (modern) => {
    const dangling = tool("ref", { outputSchema: { properties: { a: { $ref: "#/nope" } } } });
    const union = tool("union", { inputSchema: { anyOf: [{ type: "object" }] } });
    const deep = JSON.parse(`${'{"a":'.repeat(999)}1${"}".repeat(999)}`);
    const tools = [
      ...[tool("good"), dangling, union, null, { description: "nameless" }, { name: "bare" }],
      tool("odd", { description: 7, outputSchema: "text", annotations: null }),
      tool("deep", { inputSchema: deep }),
    ];
    expect(await open(rawSpec({ modern, pages: { first: { tools } } })).listTools()).toEqual([
      ...[tool("good"), dangling, union],
      ...["bare", "odd", "deep"].map((name) => tool(name)),
    ]);
  });

  it.each([
    ["a repeated cursor", "p"],
    ["an empty cursor that the server then rejects", ""],
    ["a null cursor", null],
  ])("follows pages, drops duplicates, and ends at %s", async (_, last) => {
    const pages = {
      first: { tools: [tool("a")], nextCursor: "p" },
      p: { tools: [tool("a"), tool("b")], nextCursor: "q" },
      q: { tools: [tool("c")], nextCursor: last },
    };
    expect(await open(rawSpec({ pages })).listTools()).toEqual(["a", "b", "c"].map((n) => tool(n)));
  });

  it("takes a server without tools/list to have no tools", async () => {
    expect(await open(rawSpec({ pages: {} })).listTools()).toEqual([]);
  });

  it("fails rather than return half a list", async () => {
    const upstream = open(rawSpec({ pages: { first: { tools: [tool("a")], nextCursor: "p" } } }));
    expect(await failure(upstream.listTools())).toMatchObject({ code: "SERVER_ERROR" });
    expect(upstream.knownTools()).toBeUndefined();
  });

  it("slows down for a server that announces a change at every listing", async () => {
    const upstream = open(rawSpec({ restless: true }));
    await upstream.listTools();
    await sleep(500);
    expect((await upstream.callTool("seen")).seen.length).toBeLessThan(15);
  });
});

describe("the catalog on disk", () => {
  const spec = rawSpec({ pages: { first: { tools: [tool("a")] } } }, { env: { TOKEN: "one" } });

  async function cached() {
    const stateDirectory = tempFolder();
    const upstream = open(spec, { stateDirectory });
    await upstream.callTool("pid");
    await upstream.close();
    const folder = join(stateDirectory, "catalogs");
    return { stateDirectory, file: join(folder, readdirSync(folder)[0]) };
  }

  it("is known before connecting, and stays the same array if the server agrees", async () => {
    const { stateDirectory, file } = await cached();
    if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
    const upstream = open({ ...spec, env: { TOKEN: "rotated" } }, { stateDirectory });
    const known = upstream.knownTools();
    expect(known).toEqual([tool("a")]);
    expect(upstream.status().state).toBe("idle");
    const listener = vi.fn();
    upstream.onToolsChanged(listener);
    expect(await upstream.listTools()).toBe(known);
    expect(listener).not.toHaveBeenCalled();
  });

  it("is not used under other settings, or when damaged or of another version", async () => {
    const { stateDirectory, file } = await cached();
    const known = (of) => open(of, { stateDirectory }).knownTools();
    expect(known({ ...spec, env: { TOOLSETS: "all" } })).toBeUndefined();
    const text = readFileSync(file, "utf8");
    for (const content of [text.slice(0, 20), text.replace('"version":1', '"version":2')]) {
      writeFileSync(file, content);
      expect(known(spec)).toBeUndefined();
    }
  });

  it("does not fail a listing when it cannot be written", async () => {
    const stateDirectory = join(tempFolder(), "a-file");
    writeFileSync(stateDirectory, "");
    const onLog = vi.fn();
    const upstream = open(spec, { stateDirectory, onLog });
    expect(await upstream.listTools()).toEqual([tool("a")]);
    await upstream.close();
    expect(onLog).toHaveBeenCalledWith(expect.stringMatching(/^could not cache the tools/));
  });

  it("is read without loading a dependency or anything that could start a server", async () => {
    const { stateDirectory } = await cached();
    const hook = `export function resolve(id, context, next) {
      if (!/^(\\.|node:|@x)/.test(id) || /child_process|http/.test(id)) throw new Error(id);
      return next(id, context);
    }`;
    const script = `
      (await import("node:module")).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
      const { createUpstream } = await import("@x/mcp-upstream");
      const upstream = createUpstream("s", ${JSON.stringify(spec)}, ${JSON.stringify({ stateDirectory })});
      console.log(upstream.knownTools()[0].name);`;
    const args = ["--input-type=module", "-e", script];
    expect(String(execFileSync(process.execPath, args, { cwd: fixture("") })).trim()).toBe("a");
  });
});

// The keys and identities are those that release e9a4339 computed.
it.each([
  [
    {
      transport: "stdio",
      command: "npx",
      args: ["db", "--token", "abc", "postgres://u:pw@h/x"],
      env: { API_KEY: "k", DATABASE_URL: "postgres://u:pw@h/y", A: "1" },
    },
    "11e70b91717df85a4870a01c",
    "a30d37baea86c2c53b693539",
  ],
  [
    {
      transport: "auto",
      url: "https://h.test/mcp?token=t&team=1",
      headers: { Authorization: "Bearer x", "X-Team": "red" },
    },
    "4a9a059239a50193e001d103",
    "64b2243ad3fb648a5a3d34ea",
  ],
])(
  "opens the catalog of an earlier release, and names its identity (%#)",
  async (spec, key, identity) => {
    const store = createMemoryStore();
    expect(open(spec, { store }).formerIdentity).toBeUndefined();
    const catalogs = store.collection("catalogs", { keys: /^[0-9a-f]{24}\.json$/ });
    await catalogs.set(`${key}.json`, JSON.stringify({ tools: [tool("old")], version: 1 }));
    const upstream = open(spec, { store });
    expect(upstream.knownTools()).toEqual([tool("old")]);
    expect(upstream.formerIdentity).toBe(identity);
    expect(upstream.identity).not.toBe(identity);
    const other = {
      ...spec,
      env: { DATABASE_URL: "postgres://h/z" },
      headers: { "X-Team": "blue" },
    };
    expect(open(other, { store }).formerIdentity).toBeUndefined();
  },
);
