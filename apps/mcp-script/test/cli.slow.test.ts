import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { node, site } from "./site.js";

function twoServers() {
  const here = site();
  return here.configure({ mcpServers: { lab: here.lab, other: here.lab } });
}

test("search leaves out a server that never answers, and names it", async () => {
  const here = site();
  await here.cli(["types"]);
  here.configure({
    mcpServers: { lab: here.lab, mute: node("-e", "setInterval(() => {}, 1000)") },
  });
  const { stdout, stderr } = await here.cli(["search", "echo"]);
  expect(stdout).toContain("echo(");
  expect(stderr).toContain('Server "mute" has not answered yet');
});

test("an export keeps what the file holds, heeds --server, and spares other files", async () => {
  const here = twoServers();
  const file = join(here.folder, "types.json");
  const read = () => readFileSync(file, "utf8");
  const learned = await here.cli(["types", "--learn", "--output-schema"]);
  expect(learned.stderr).toContain("lab.invoices: the root is not an object");
  await here.cli(["types", "--export", file, "--server", "other"]);
  const document = JSON.parse(read());
  expect(new Set(document.types.map(({ server }) => server))).toEqual(new Set(["other"]));

  const older = { ...document.types[0], definition: "older" };
  here.write("types.json", JSON.stringify({ ...document, types: [older, ...document.types] }));
  await here.cli(["types", "--export", file]);
  const merged = read();
  expect(JSON.parse(merged).types).toEqual(expect.arrayContaining([older, ...document.types]));
  expect(merged).toContain('"lab"');
  expect((await site().cli(["types", "--export", file])).code).toBe(0);
  expect(read()).toBe(merged);
  expect((await here.cli(["types", "--import", file])).stderr).toMatch(/^Imported/);

  const config = readFileSync(here.config, "utf8");
  expect(await here.cli(["types", "--export", here.config])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not an export of learned types"),
  });
  expect(readFileSync(here.config, "utf8")).toBe(config);
});
