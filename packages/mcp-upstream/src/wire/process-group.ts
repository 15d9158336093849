import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { waitAtMost } from "../waiting.js";

export const WINDOWS = process.platform === "win32";

const END_OF_INPUT_GRACE_MS = 500;
const TERMINATE_GRACE_MS = 1500;
const POLL_MS = 10;

/**
 * Its stdin is a pipe that only we hold, so `read` returns when we are gone, even by SIGKILL.
 * It lives in a session of its own, out of reach of a signal sent to our group.
 */
const WATCHDOG = 'read _; kill -s TERM -- "-$1" && sleep 1; kill -s KILL -- "-$1"';

const running = new Set<() => void>();

function endAll(): void {
  for (const end of running) end();
}

/** Returns whether any process was there to signal. */
function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

function killWindowsTree(child: ChildProcessWithoutNullStreams): void {
  // Once the child has exited, its id may belong to a stranger.
  if (child.exitCode !== null || child.signalCode !== null) return;
  spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"], { windowsHide: true });
}

/** Only Linux tells. The server may be a grandchild, behind `npx` or a shell. */
function isSuspended(pid: number | string): boolean {
  try {
    if (/\) T [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, "utf8"))) return true;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g);
    return children?.some(isSuspended) ?? false;
  } catch {
    return false;
  }
}

function startWatchdog(pid: number, env: Record<string, string>) {
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "mcp-watchdog", String(pid)], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${env.PATH ?? "/usr/local/bin"}` },
  });
  // Without a shell there is no watchdog, and the exit handler kills outright.
  watchdog.on("error", () => {}).unref();
  return watchdog.pid === undefined ? undefined : watchdog;
}

export interface ProcessGroup {
  child: ChildProcessWithoutNullStreams;
  /** Ends the child and all that it started: by end of input, then by signals. */
  stop(): Promise<void>;
  kill(): void;
  isSuspended(): boolean;
}

export async function startProcessGroup(
  command: string,
  args: string[],
  options: { env: Record<string, string>; cwd: string | undefined },
): Promise<ProcessGroup> {
  // cross-spawn finds and quotes for shims such as `npx.cmd`; elsewhere it adds nothing.
  const launch = WINDOWS ? ((await import("cross-spawn")).default as typeof spawn) : spawn;
  const child = launch(command, args, { ...options, detached: !WINDOWS, windowsHide: true });
  const { pid } = child;
  if (pid === undefined) throw (await once(child, "error"))[0];

  const exited = new Promise((resolve) => child.once("exit", resolve).on("error", resolve));
  const watchdog = WINDOWS ? undefined : startWatchdog(pid, options.env);
  const endNow = () =>
    WINDOWS ? killWindowsTree(child) : signalGroup(pid, watchdog ? "SIGTERM" : "SIGKILL");
  if (running.size === 0) process.on("exit", endAll);
  running.add(endNow);

  const stop = async () => {
    child.stdin.end();
    await waitAtMost(END_OF_INPUT_GRACE_MS, exited);
    if (WINDOWS) killWindowsTree(child);
    else if (signalGroup(pid, "SIGTERM")) {
      const deadline = performance.now() + TERMINATE_GRACE_MS;
      while (signalGroup(pid, 0) && performance.now() < deadline) await sleep(POLL_MS);
      signalGroup(pid, "SIGKILL");
    }
    await waitAtMost(TERMINATE_GRACE_MS, exited);
    watchdog?.kill("SIGKILL");
    running.delete(endNow);
    if (running.size === 0) process.off("exit", endAll);
  };
  let stopping: Promise<void> | undefined;
  return {
    child,
    stop: () => (stopping ??= stop()),
    kill: () => (WINDOWS ? killWindowsTree(child) : signalGroup(pid, "SIGKILL")),
    isSuspended: () => isSuspended(pid),
  };
}
