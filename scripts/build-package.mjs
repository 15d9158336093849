// Builds the package in the current folder: JavaScript by rolldown, declarations by tsc.
// Entries are the package's exports, every `src/*-worker.ts`, and any files named as arguments.
// With --inline, the workspace's packages are bundled in, and their workers become entries too.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { rolldown } from "rolldown";

const GUEST = "?guest";

/** See types/guest-source.d.ts. */
const guestSource = {
  name: "guest-source",
  async resolveId(id, importer) {
    if (!id.endsWith(GUEST)) return null;
    const file = await this.resolve(id.slice(0, -GUEST.length), importer);
    return file && file.id + GUEST;
  },
  async load(id) {
    if (!id.endsWith(GUEST)) return null;
    const bundle = await rolldown({ input: id.slice(0, -GUEST.length), platform: "browser" });
    const { output } = await bundle.generate({
      format: "iife",
      name: "guest",
      exports: "default",
      minify: { mangle: false },
    });
    const expression = `(function(){"use strict";${output[0].code}\nreturn guest})()`;
    return { code: `export default ${JSON.stringify(expression)}`, moduleType: "js" };
  },
};

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const exported = Object.values(manifest.exports ?? {}).flatMap((target) =>
  target.default ? [`src/${basename(target.default, ".js")}.ts`] : [],
);
const { values, positionals } = parseArgs({
  options: { inline: { type: "boolean" } },
  allowPositionals: true,
});
const inlined = values.inline
  ? readdirSync("node_modules/@x").map((name) => `./node_modules/@x/${name}/dist`)
  : [];
const workers = ["src", ...inlined].flatMap((folder) =>
  readdirSync(folder)
    .filter((file) => /-worker\.[jt]s$/.test(file))
    .map((file) => `${folder}/${file}`),
);
const isOurs = (id) =>
  /^(\.|src\/)/.test(id) || isAbsolute(id) || (values.inline && id.startsWith("@x/"));

const bundle = await rolldown({
  input: [...exported, ...workers, ...positionals],
  platform: "node",
  external: (id) => !isOurs(id),
  plugins: [guestSource],
});
// Chunks stay beside the entries, so `new URL("./x-worker.js", import.meta.url)` holds in each.
const { output } = await bundle.write({ dir: "dist", chunkFileNames: "chunk-[name].js" });
const written = new Set(output.map((file) => file.fileName));
for (const file of readdirSync("dist")) {
  if (file.endsWith(".js") && !written.has(file)) rmSync(`dist/${file}`);
}

if (exported.length > 0) {
  const tsc = fileURLToPath(new URL("../node_modules/typescript/bin/tsc", import.meta.url));
  execFileSync(process.execPath, [tsc, "--noCheck"], { stdio: "inherit" });
}
