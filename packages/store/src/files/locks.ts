import { createHash, randomUUID } from "node:crypto";
import { existsSync, readlinkSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import type { Lock } from "../store.js";
import { FILE_MODE, ifExists, makeFolder, namesIn } from "./folder.js";

const TOUCH_INTERVAL_MS = 2000;
const STALE_AFTER_MS = 10_000;

/**
 * Whoever wants a lock makes a file of its own, and holds the lock if it then sees no rival's.
 * The file names its process, so a killed holder is noticed at once. Lock-file libraries go by age
 * alone, and would make the retry of an interrupted run wait.
 */
export function fileLocks(folder: string): (name: string) => Lock | undefined {
  let machine: string | undefined;

  /** Removes the file of a holder that is gone. */
  function isLive(file: string): boolean {
    const [, itsMachine, pid] = file.split(".");
    const touchedAt = statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const isGone =
      Date.now() - touchedAt > STALE_AFTER_MS ||
      (itsMachine === machine && !isRunning(Number(pid)));
    if (isGone) rmSync(join(folder, file), { force: true });
    return !isGone;
  }

  return (name) => {
    makeFolder(folder);
    if (machine === undefined) {
      machine = machineId();
      // Nobody may ever ask for the locks that crashed processes left.
      for (const file of namesIn(folder)) if (!isRecent(join(folder, file))) isLive(file);
    }
    const own = [name, machine, process.pid, randomUUID()].join(".");
    const path = join(folder, own);
    writeFileSync(path, "", { mode: FILE_MODE });
    const rivals = namesIn(folder).filter((file) => file !== own && file.startsWith(`${name}.`));
    if (rivals.some(isLive)) {
      rmSync(path, { force: true });
      return undefined;
    }
    const touch = () => utimes(path, new Date(), new Date(), () => {});
    const timer = setInterval(touch, TOUCH_INTERVAL_MS).unref();
    return {
      isHeld: async () => existsSync(path),
      async release() {
        clearInterval(timer);
        rmSync(path, { force: true });
      },
    };
  };
}

function isRecent(path: string): boolean {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < 86_400_000;
}

/** The same for processes that can see each other's ids. Containers on one host cannot. */
function machineId(): string {
  const namespace = ifExists(() => readlinkSync("/proc/self/ns/pid"));
  return createHash("sha256").update(`${hostname()} ${namespace}`).digest("hex").slice(0, 12);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
