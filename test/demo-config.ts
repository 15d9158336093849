import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../scripts/workspace.mjs";

/** Writes a config of the demo's two servers into the folder, and gives its path. */
export function writeDemoConfig(folder, settings = {}) {
  const server = (name) => ({
    command: process.execPath,
    args: [join(ROOT, `apps/demo/dist/${name}.js`)],
  });
  const mcpServers = { crm: server("crm"), billing: server("billing") };
  const path = join(folder, "mcp.json");
  writeFileSync(path, JSON.stringify({ mcpServers, mcpScript: settings }));
  return path;
}
