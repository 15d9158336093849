import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";

const cwd = new URL("..", import.meta.url);

/** Node's arguments for a host that has `run(body)`, and the ids of its children in `pids`. */
const host = (program) => [
  "--input-type=module",
  "--eval",
  `import { subscribe } from "node:diagnostics_channel";
  import { DEFAULT_LIMITS } from "@x/sandbox";
  import { createDenoSandbox } from "@x/sandbox-deno";
  const children = [];
  subscribe("child_process", (message) => children.push(message.process));
  const pids = () => JSON.stringify(children.map((child) => child.pid));
  const sandbox = createDenoSandbox();
  const run = (body, job) => sandbox.run({
    code: "async () => {" + body + "}", limits: { ...DEFAULT_LIMITS, cpuMs: 60_000 }, ...job });
  ${program}`,
];

const runHost = async (program, env) =>
  (await promisify(execFile)(process.execPath, host(program), { cwd, env, timeout: 20_000 }))
    .stdout;

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, nothing may reap an orphan.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

async function expectToEnd(pids) {
  onTestFinished(() => {
    for (const pid of pids.filter(isRunning)) process.kill(pid, "SIGKILL");
  });
  expect(pids.length).toBeGreaterThan(1);
  await expect.poll(() => pids.filter(isRunning), { timeout: 10_000 }).toEqual([]);
}

test("a pool that is never closed lets its host exit, and goes with it", async () => {
  await expectToEnd(JSON.parse(await runHost('await run(""); console.log(pids())')));
});

test.each([
  ["spins", "for (;;);"],
  ["is inside a built-in", "Array.prototype.indexOf.call({ length: 2 ** 40 }, 1)"],
  ["waits", "await new Promise((resolve) => setTimeout(resolve, 1e5))"],
])("no process outlives a host that is killed while a script %s", async (_, body) => {
  const program = `run("console.log(); ${body}", { onLog: () => setTimeout(() => console.log(pids()), 100) })`;
  const child = spawn(process.execPath, host(program), { cwd });
  const [output] = await once(child.stdout, "data");
  const pids = JSON.parse(output);
  expect(pids.every(isRunning)).toBe(true);
  child.kill("SIGKILL");
  await expectToEnd(pids);
});

// On Windows both processes take these from the system, not from the environment.
test.skipIf(process.platform === "win32")("the time zone and locale are the host's", async () => {
  const body = "return [new Date(0).getHours(), (1234.5).toLocaleString()]";
  const program = `console.log(JSON.stringify((await run("${body}")).value))`;
  const output = await runHost(program, { TZ: "Asia/Tokyo", LC_ALL: "de_DE.UTF-8" });
  expect(JSON.parse(output)).toEqual([9, "1.234,5"]);
});

test("the host's environment does not reach Deno", async () => {
  const program = 'console.log((await run("return 1")).value)';
  expect(await runHost(program, { DENO_V8_FLAGS: "--no-such-flag" })).toBe("1\n");
});
