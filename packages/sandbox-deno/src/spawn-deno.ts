import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { dirname, join } from "node:path";
import supervisorSource from "./process/supervisor.ts?guest";

const V8_FLAGS = [
  // One limit covers the heap and array buffers together. See process/memory.ts.
  "--enforce-global-heap-limit",
  "--maximum-global-heap-limit-factor=1",
  // Marking in steps lets garbage pile up past the limit, and then counts it as live.
  "--no-incremental-marking",
  "--single-threaded-gc",
  "--no-large-page-pool",
  // Working close to the limit is slow, but it is not a failure.
  "--no-detect-ineffective-gcs-near-heap-limit",
];

const DENO_FLAGS = [
  "--no-prompt",
  "--no-config",
  "--no-lock",
  "--no-npm",
  "--no-remote",
  "--deny-import",
  "--no-code-cache",
  `--v8-flags=${V8_FLAGS.join()}`,
];

/** A module with no path, so that there is none for a stack trace to give away. */
const ENTRY = `data:text/javascript,${encodeURIComponent(
  `import { Worker } from "node:worker_threads"; ${supervisorSource}(Worker)`,
)}`;

/** Starts Deno with no permissions, and with nothing of the host's but its time zone and locale. */
export function spawnDeno(executable: string): ChildProcessWithoutNullStreams {
  const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  // Given no home, Deno would look up the user's and read the .npmrc there.
  const home = `${executable}.no-home`;
  return spawn(executable, ["run", ...DENO_FLAGS, ENTRY], {
    cwd: dirname(executable),
    windowsHide: true,
    env: {
      TZ: timeZone,
      LC_ALL: locale,
      HOME: home,
      USERPROFILE: home,
      // No folder can be made below a file, so Deno keeps its caches in memory.
      DENO_DIR: join(executable, "none"),
      DENO_NO_PACKAGE_JSON: "1",
      DENO_NO_UPDATE_CHECK: "1",
      NO_COLOR: "1",
    },
  });
}
