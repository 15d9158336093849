// Bundles the app. Its `dependencies` stay packages of their own. Everything else is inlined: the
// workspace's packages, which are not on npm, and the libraries that every start would have to load.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, join } from "node:path";
import { rolldown } from "rolldown";
import { writeDist } from "../../scripts/write-dist.mjs";

const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const { dependencies, peerDependencies } = readManifest(".");
const installed = Object.keys({ ...dependencies, ...peerDependencies });
const workspaceFiles = readdirSync("node_modules/@x").flatMap((name) =>
  readdirSync(`node_modules/@x/${name}/dist`).map(
    (file) => `./node_modules/@x/${name}/dist/${file}`,
  ),
);

const inlinedFolders = new Set();
const noteInlined = {
  name: "note-inlined",
  generateBundle(_options, chunks) {
    for (const id of Object.values(chunks).flatMap((chunk) => chunk.moduleIds ?? [])) {
      const folder = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0];
      if (folder) inlinedFolders.add(folder);
    }
  },
};
const bundleOf = (input) =>
  rolldown({
    input,
    platform: "node",
    external: (id) =>
      isBuiltin(id) ||
      (!id.startsWith("@jitl") && installed.some((name) => `${id}/`.startsWith(`${name}/`))),
    plugins: [noteInlined],
  });

// Less text is less to parse. Names stay, so that a stack trace can still be read.
const minify = { mangle: false, codegen: { removeWhitespace: true } };
const output = { format: "cjs", minify, strict: true, dynamicImportInCjs: false };
const workers = workspaceFiles.filter((file) => file.endsWith("-worker.js"));
await writeDist(
  { bundle: await bundleOf("src/main.ts"), ...output },
  ...(await Promise.all(
    workers.map(async (worker) => ({
      bundle: await bundleOf(worker),
      ...output,
      codeSplitting: false,
    })),
  )),
);
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
for (const file of workspaceFiles.filter((name) => name.endsWith(".bin")))
  copyFileSync(file, `dist/${basename(file)}`);

const notices = [...inlinedFolders].sort().map((folder) => {
  const { name, version, license } = readManifest(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copyright|notice)/i.test(file));
  return [
    `# ${name} ${version} (${license})`,
    ...files.map((file) => readFileSync(join(folder, file), "utf8")),
  ].join("\n\n");
});
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices.join("\n\n"));
