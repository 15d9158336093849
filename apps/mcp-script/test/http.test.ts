import { statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { KEY, site } from "./site.js";

/** fetch will not send a Host of our choosing. */
const statusWith = (url, headers) =>
  new Promise((resolve, reject) => {
    request(url, { headers: { "x-api-key": KEY, ...headers } }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on("error", reject)
      .end();
  });

test("every route but the health route needs the key, and never takes it from the query", async () => {
  const { url, send } = await site().http();
  expect(await (await fetch(`${url}/healthz`)).json()).toEqual({ status: "ok" });
  for (const path of [
    "/mcp",
    "/mcp/code",
    "/api/v1/code/exec",
    "/api/v1/code/scripts",
    "/api/v1/openapi.json",
    "/nowhere",
  ]) {
    const response = await fetch(`${url}${path}?apikey=${KEY}`, {
      method: "POST",
      headers: { authorization: "Bearer wrong" },
    });
    expect([response.status, await response.json()]).toEqual([
      401,
      { success: false, error: expect.any(String), request_id: expect.any(String) },
    ]);
  }
  expect(
    (await fetch(`${url}/api/v1/code/scripts`, { headers: { authorization: `Bearer ${KEY}` } }))
      .status,
  ).toBe(200);
  expect((await send("/nowhere")).status).toBe(404);
});

test("without a key in the environment, one is made and kept owner-only", async () => {
  const here = site();
  here.env.MCP_SCRIPT_API_KEY = "";
  const { exec, logs } = await here.http();
  const key = (await here.cli(["key"])).stdout.trim();
  expect((await exec({ code: "1" })).status).toBe(401);
  expect((await exec({ code: "1" }, { headers: { "x-api-key": key } })).body).toEqual({
    ok: true,
    result: 1,
  });
  expect(JSON.stringify(logs)).not.toContain(key);
  if (process.platform !== "win32")
    for (const path of [here.home, join(here.home, "api-key.json")])
      expect(statSync(path).mode & 0o077).toBe(0);
});

test("a foreign Host or Origin is refused, unless the config names it", async () => {
  const { url } = await site({
    http: { allowedHosts: ["mcp.example.com"], allowedOrigins: ["https://app.example.com"] },
  }).http();
  const { host, port } = new URL(url);
  const cases = [
    [{ host: `localhost:${port}` }, 200],
    [{ host: "mcp.example.com" }, 200],
    [{ origin: `http://${host}` }, 200],
    [{ origin: "https://app.example.com" }, 200],
    [{ host: "evil.example.com" }, 403],
    [{ host: "127.0.0.1.example.com" }, 403],
    [{ origin: "https://evil.example.com" }, 403],
    [{ origin: "http://localhost:1" }, 403],
    [{ origin: "null" }, 403],
  ];
  for (const [headers, status] of cases)
    expect([headers, await statusWith(`${url}/api/v1/code/scripts`, headers)]).toEqual([
      headers,
      status,
    ]);
  expect(await statusWith(`${url}/mcp`, { host: "evil.example.com" })).toBe(403);
});

test("a body that is too large or not JSON is refused, and the next request works", async () => {
  const { send, exec } = await site().http();
  const post = (path, body) =>
    send(path, {
      method: "POST",
      body,
      duplex: "half",
      headers: { "content-type": "application/json" },
    });
  const large = JSON.stringify({ code: "1", input: { text: "x".repeat(9 * 2 ** 20) } });
  for (const path of ["/api/v1/code/exec", "/mcp"]) {
    expect((await post(path, large)).status).toBe(413);
    expect((await post(path, new Blob([large]).stream())).status).toBe(413);
  }
  expect(
    await (await post("/api/v1/code/exec", new Blob(['{"code":"7"}']).stream())).json(),
  ).toEqual({ ok: true, result: 7 });
  for (const body of ["{", "[]", ""])
    expect((await (await post("/api/v1/code/exec", body)).json()).error.code).toBe(
      "INVALID_REQUEST",
    );
  expect(
    (await exec({ code: "input.text.length", input: { text: "x".repeat(7e6) } })).body.result,
  ).toBe(7e6);
});

test("a full queue gives 429", async () => {
  const here = site({ pool: { maxRunning: 1, maxQueued: 0 } });
  const { exec } = await here.http();
  await expect.poll(async () => (await exec({ code: "1" })).status).toBe(200);
  const leave = new AbortController();
  const holder = exec({ code: "sdk.lab.wait({ ms: 30000 })" }, { signal: leave.signal }).catch(
    () => {},
  );
  await expect.poll(() => here.calls(), { timeout: 20_000 }).toEqual(["wait"]);
  const { status, body, headers } = await exec({ code: "1" });
  expect([status, body.error.code, headers.get("retry-after")]).toEqual([429, "QUEUE_FULL", "1"]);

  // A caller that goes away cancels its run.
  leave.abort();
  await holder;
  await expect.poll(() => here.calls(), { timeout: 5000 }).toEqual(["wait", "cancelled"]);
});

test.skipIf(process.platform === "win32")("SIGTERM lets running requests finish", async () => {
  const here = site();
  const { exec, send, child, exited } = await here.http();
  const code = "sdk.lab.wait({ ms: 800 })";
  const call = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name: "execute_mcp_script", arguments: { code } },
  };
  const running = [
    exec({ code }),
    send("/mcp", {
      method: "POST",
      body: JSON.stringify(call),
      headers: { "content-type": "application/json" },
    }).then((response) => response.text()),
  ];
  await expect.poll(() => here.calls(), { timeout: 20_000 }).toHaveLength(2);
  child.kill("SIGTERM");
  expect(await Promise.all(running)).toMatchObject([
    { body: { result: "waited" } },
    expect.stringContaining("waited"),
  ]);
  expect(await exited).toBe(0);
});

test("the OpenAPI document is valid, and describes real answers", async () => {
  const { Validator } = await import("@seriousme/openapi-schema-validator");
  const { Ajv2020 } = await import("ajv/dist/2020.js");
  const { send, exec } = await site().http();
  const document = await (await send("/api/v1/openapi.json")).json();
  const validator = new Validator();
  expect(await validator.validate(document)).toEqual({ valid: true });
  const { responses } = validator.resolveRefs().paths["/api/v1/code/exec"].post;
  const [, failed] = responses[200].content["application/json"].schema.oneOf;
  expect(failed.properties.error.properties.cause.required).toEqual(["code"]);
  for (const body of [
    { code: "log(1); 1" },
    { code: "await sdk.lab.count(); null.x" },
    {},
    { code: "await sdk.lab.fail()" },
    { script: "none" },
  ]) {
    const answer = await exec(body);
    expect(
      new Ajv2020().validate(
        responses[answer.status].content["application/json"].schema,
        answer.body,
      ),
    ).toBe(true);
  }
});

test("a port that is taken, or is no port, gives one message", async () => {
  const here = site();
  const { host } = new URL((await here.http()).url);
  expect(await here.cli(["serve", "--http", host])).toMatchObject({
    code: 1,
    stderr: `Cannot listen on ${host}: the port is in use.\n`,
  });
  expect(await here.cli(["serve", "--http", "http://x"])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^--http takes HOST:PORT.*\n$/),
  });
});

test("under an mcpproxy config, servers judge call_tool's arguments, and its switch is live", async () => {
  const here = site();
  const mcpServers = [{ name: "lab", ...here.lab }];
  const { exec } = await here.configure({ mcpServers, code_execution_max_tool_calls: 1 }).http();
  const code =
    "[call_tool('lab', 'wait', input).result.content[0].text, call_tool('lab', 'count', {}).ok]";
  expect((await exec({ code })).body.result).toEqual(["The server needs ms.", false]);
  here.configure({ mcpServers, enable_code_execution: false });
  expect(await exec({ code })).toMatchObject({
    status: 403,
    body: { error: { code: "FEATURE_DISABLED" } },
  });
});

test("processes that make the key at the same time all get the same one", async () => {
  const here = site();
  const runs = await Promise.all([1, 2, 3].map(() => here.cli(["key", "--approver"])));
  expect([...new Set(runs.map(({ stdout }) => stdout))]).toEqual([
    expect.stringMatching(/^\w{64}\n$/),
  ]);
});
