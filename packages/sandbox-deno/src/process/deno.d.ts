/** The part of Deno's API that this folder uses. None of it needs a permission. */
declare const Deno: {
  pid: number;
  stdin: { readSync(into: Uint8Array): number | null };
  stdout: { writeSync(bytes: Uint8Array): number };
  stderr: { writeSync(bytes: Uint8Array): number };
  /** Of the whole process, in microseconds. */
  cpuUsage(): { user: number; system: number };
  /** `rss` is the whole process's, and the others are this thread's. */
  memoryUsage(): { rss: number; heapUsed: number; external: number };
  kill(pid: number, signal: "SIGKILL"): void;
  exit(code: number): never;
};
