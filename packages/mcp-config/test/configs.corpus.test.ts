import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importServers, installInHost } from "../src/hosts.js";
import { loadConfig } from "../src/index.js";
import { machine, specs } from "./files.js";

const folder = join(process.env.MCP_SCRIPT_CORPUS, "configs");
const everythingSet = new Proxy(
  {},
  { get: (_, name) => (/URL$/.test(name) ? "https://a.example" : "set") },
);

test.each(readdirSync(folder))("%s loads under any name, imports and takes our entry", (name) => {
  const { write, load, around, home } = machine(everythingSet);
  write("project/.env", "");
  const text = readFileSync(join(folder, name), "utf8");
  const original = load("copy", text);
  expect(original.servers.length).toBeGreaterThan(0);
  expect(original.warnings).toEqual([]);
  expect(
    original.skipped.filter((s) => s.reason === "unusable" && !/extension/.test(s.message)),
  ).toEqual([]);

  const options = { ...around, config: join(home, "ours.json") };
  importServers([original], options);
  expect(specs(loadConfig(options.config, around))).toEqual(specs(original));
  const { replaced } = installInHost(original, { command: "mcp-script", args: ["serve"] }, options);
  expect(replaced).toEqual(Object.keys(specs(original)));
});
