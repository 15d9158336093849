import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const FROM_NPM = {
  "@eslint/mcp": "0.3.13",
  "@modelcontextprotocol/server-postgres": "0.6.2",
  "@modelcontextprotocol/server-redis": "2025.4.25",
  "@playwright/mcp": "0.0.88",
};
const FROM_CONDA_FORGE = ["postgresql=18", "redis-server=8", "mcp-server-fetch=2025.4.7"];

// Relative to dist/, where the build puts every module.
const folder = resolve(
  process.env.MCP_SCRIPT_EVAL_SERVERS ??
    fileURLToPath(new URL("../node_modules/.cache/evaluation-servers", import.meta.url)),
);

export const PROGRAMS = join(folder, "programs/bin");
export const inPackages = (file: string): string => join(folder, "node_modules", file);

export function installServers(): void {
  const stamp = join(folder, "installed.json");
  const wanted = JSON.stringify([FROM_NPM, FROM_CONDA_FORGE]);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  console.error(`Installing the servers in ${folder}…`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ private: true, dependencies: FROM_NPM }),
  );
  const run = (program: string, args: string[]) =>
    execFileSync(program, args, { cwd: folder, stdio: ["ignore", 2, 2] });
  run("npm", ["install", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]);
  const channel = ["--override-channels", "-c", "conda-forge"];
  run("micromamba", [
    "create",
    "-qy",
    "-p",
    join(folder, "programs"),
    ...channel,
    ...FROM_CONDA_FORGE,
  ]);
  writeFileSync(stamp, wanted);
}
