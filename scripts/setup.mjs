// Installs the workspace and runs a turbo task (default: build), with nothing but Node and npm.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

function pnpm(command) {
  // A shell finds npx on Windows too. Progress goes to stderr, so stdout is the real command's.
  const { status } = spawnSync(`npx --yes ${packageManager} ${command}`, {
    cwd: fileURLToPath(root),
    shell: true,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
  });
  if (status !== 0) process.exit(status ?? 1);
}

pnpm("install --frozen-lockfile --config.confirm-modules-purge=false");
pnpm(`exec turbo run ${process.argv[2] ?? "build"} --output-logs=errors-only`);
