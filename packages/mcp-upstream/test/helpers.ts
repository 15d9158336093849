import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { createUpstream } from "../src/index.js";
import { rawHttp } from "./fixtures/raw-http.mjs";

export const fixture = (name) => fileURLToPath(new URL(`./fixtures/${name}`, import.meta.url));

export const nodeSpec = (args, more = {}) => ({
  transport: "stdio",
  command: process.execPath,
  args,
  env: {},
  ...more,
});

export const rawSpec = (options = {}, more = {}) =>
  nodeSpec([fixture("raw-server.mjs"), JSON.stringify(options)], more);

export const remoteSpec = (url, more = {}) => ({ transport: "http", url, headers: {}, ...more });

/** An upstream named "s" that is closed when the test ends. */
export function open(spec, options = {}) {
  const upstream = createUpstream("s", spec, { inheritedEnv: process.env, ...options });
  onTestFinished(() => upstream.close());
  return upstream;
}

export const json = async (call) => JSON.parse((await call).content[0].text);

export const failure = (call) =>
  call.then(
    () => Promise.reject(new Error("expected a failure")),
    (error) => error,
  );

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "mcp-upstream-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function runNode(args) {
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, nextLine: async () => (await lines.next()).value };
}

export function clientProcess(spec, ...args) {
  const { child, nextLine } = runNode([
    fixture("client-process.mjs"),
    JSON.stringify(spec),
    ...args,
  ]);
  onTestFinished(() => void child.kill());
  return {
    child,
    async call(tool) {
      child.stdin.write(`${tool}\n`);
      return JSON.parse(await nextLine());
    },
  };
}

/** Serves `handler` on loopback until the test ends. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}/mcp` };
}

/** An upstream, with the secret `hush-hush`, to a raw server over `stdio` or one of `rawHttp`'s styles. */
export async function openRaw(style, options = {}, more = {}) {
  const settings = { KEY: "hush-hush" };
  if (style === "stdio") return { upstream: open(rawSpec(options, { env: settings, ...more })) };
  const server = rawHttp(style, options);
  const { server: listener, url } = await serve(server.handle);
  const transport = style === "sse" ? "sse" : "http";
  const upstream = open(remoteSpec(url, { transport, headers: settings, ...more }));
  return { server, listener, url, upstream };
}

/** A zombie counts as gone: in a container, nothing may be there to reap an orphan. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    if (process.platform === "win32") return true;
    if (process.platform === "linux")
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)]).includes("Z");
  } catch {
    return false;
  }
}

/** A real server whose answers to POSTs the test can take over. */
export async function interceptable(handler) {
  const control = { requests: [], intercept: undefined };
  const served = await serve((request, response) => {
    control.requests.push(request);
    const intercepted = request.method === "POST" && control.intercept?.(request, response);
    if (!intercepted) handler(request, response);
  });
  return Object.assign(control, served);
}
