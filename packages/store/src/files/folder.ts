// Small operations are synchronous: a trip to the thread pool takes longer than they do.
import { mkdirSync, readdirSync, watch } from "node:fs";
import type { Watch } from "../store.js";

export const FILE_MODE = 0o600;

export function makeFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** For a `catch`: what is not there is no error. Another process may just have removed it. */
export function ignoreMissing(error: unknown): undefined {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") return undefined;
  throw error;
}

export function ifExists<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    return ignoreMissing(error);
  }
}

export function namesIn(folder: string): string[] {
  return ifExists(() => readdirSync(folder)) ?? [];
}

export function watchFolder(folder: string): Watch {
  return (listener) => {
    makeFolder(folder);
    const watcher = watch(folder, { persistent: false }, () => listener());
    // The folder has gone, which is a change too.
    watcher.on("error", () => listener());
    return () => watcher.close();
  };
}
