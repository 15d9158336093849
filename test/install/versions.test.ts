import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, readManifest } from "../../scripts/workspace.mjs";
import { scratchProject, sh } from "../shell.js";
import { PACKAGES } from "../workspace.js";

describe.each([
  { changed: "@x/embed", released: ["@x/embed"] },
  { changed: "mcp-script", released: ["mcp-script"] },
  { changed: "@x/mcp-config", released: ["@x/mcp-config", "mcp-script"] },
  {
    changed: "@x/tool-search",
    released: ["@x/activity", "@x/embed", "@x/mcp-client", "@x/tool-search", "mcp-script"],
  },
])("a changeset for $changed", ({ changed, released }) => {
  const copy = scratchProject();
  const folders = PACKAGES.map(({ folder }) => relative(ROOT, folder));

  test("releases it and what contains it, and nothing else", async () => {
    const manifests = ["", ...folders].map((folder) => join(folder, "package.json"));
    for (const path of [...manifests, "pnpm-workspace.yaml", "scripts", ".changeset/config.json"])
      cpSync(join(ROOT, path), join(copy, path), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
    writeFileSync(join(copy, ".changeset/change.md"), `---\n"${changed}": minor\n---\n\nMore.\n`);
    await sh("git init", copy);
    await sh("node scripts/version-packages.mjs", copy);

    const bumped = folders
      .map((folder) => readManifest(join(copy, folder)))
      .filter(({ version }, index) => version !== PACKAGES[index].manifest.version);
    expect(bumped.map(({ name }) => name).sort()).toEqual(released);
    expect(readManifest(copy).version).toBe(readManifest(join(copy, "apps/mcp-script")).version);
  });
});
