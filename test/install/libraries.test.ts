// Installs the libraries' tarballs together, without the app, into an empty project.
import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT, readManifest } from "../../scripts/workspace.mjs";
import { scratchProject, sh } from "../shell.js";
import { LIBRARIES } from "../workspace.js";

const project = scratchProject();
const tool = (name) => `"${join(ROOT, "node_modules/.bin", name)}"`;
const tarballOf = (id) => join(project, "tarballs", `${id}.tgz`);
const entriesOf = ({ name, exports }) => Object.keys(exports).map((path) => name + path.slice(1));

beforeAll(async () => {
  mkdirSync(join(project, "tarballs"));
  for (const { id, folder } of LIBRARIES)
    await sh(`${tool("pnpm")} pack --out "${tarballOf(id)}"`, folder);
  await sh(`npm install ${LIBRARIES.map(({ id }) => `"${tarballOf(id)}"`).join(" ")}`, project);
  cpSync(join(import.meta.dirname, "uses.mjs"), join(project, "uses.mjs"));
});

describe.each(LIBRARIES)("$id", ({ id, manifest }) => {
  test("carries its README and licence", () => {
    const files = readdirSync(join(project, "node_modules", manifest.name));
    expect(files).toEqual(expect.arrayContaining(["README.md", "LICENSE"]));
  });

  test("passes publint and attw", async () => {
    const tarball = `"${tarballOf(id)}"`;
    await expect(sh(`${tool("publint")} run --strict ${tarball}`, project)).resolves.toBeDefined();
    const attw = `${tool("attw")} --profile esm-only --no-definitely-typed --format json ${tarball}`;
    expect(JSON.parse(await sh(attw, project)).analysis.types).toEqual({ kind: "included" });
  });

  test("does its job", async () => {
    expect(await sh(`node uses.mjs ${id}`, project)).toBe("done\n");
  });
});

describe("with the optional peers", () => {
  const all = LIBRARIES.map(({ manifest }) => manifest);
  const entries = all.flatMap(entriesOf);

  beforeAll(async () => {
    const peers = all.flatMap(({ peerDependencies = {}, devDependencies }) =>
      Object.keys(peerDependencies).map((name) => `"${name}@${devDependencies[name]}"`),
    );
    const nodeTypes = `"@types/node@${readManifest(ROOT).devDependencies["@types/node"]}"`;
    // The AI SDK's declarations import json-schema's, and do not bring them.
    await sh(`npm install ${nodeTypes} @types/json-schema ${peers.join(" ")}`, project);
  });

  test("every entry point loads", async () => {
    const imports = entries.map((entry) => `import "${entry}";\n`).join("");
    writeFileSync(join(project, "load.js"), `${imports}console.log("done");`);
    expect(await sh("node load.js", project)).toBe("done\n");
  });

  // The AI SDK's own declarations need the DOM's. Ours must do without.
  test.each([
    ["es2023", entries.filter((entry) => !entry.endsWith("/ai-sdk"))],
    ["es2023,dom", entries],
  ])("the declarations compile under strict, with the libs %s", async (lib, names) => {
    const lines = names.map((name, index) => `export * as entry${index} from "${name}";\n`);
    writeFileSync(join(project, "all.ts"), lines.join(""));
    const flags = `--strict --noEmit --module nodenext --target es2023 --lib ${lib} --types node`;
    expect(await sh(`${tool("tsc")} ${flags} all.ts`, project)).toBe("");
  });
});
