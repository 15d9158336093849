// Applies the changesets. The app inlines its devDependencies, which Changesets never counts as a
// reason to release, so a new version of one of them is made a patch of the app here.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { APP, packageFolders, ROOT, readManifest, run, writeManifest } from "./workspace.mjs";

const readVersions = () =>
  packageFolders()
    .map(readManifest)
    .map(({ name, version }) => ({ name, version }));

const before = new Map(readVersions().map(({ name, version }) => [name, version]));
run("changeset version");
const released = readVersions().filter(({ name, version }) => version !== before.get(name));

const app = readManifest(APP);
const inlined = released.filter(({ name }) => name in app.devDependencies);
if (inlined.length > 0 && app.version === before.get(app.name)) {
  const list = inlined.map(({ name, version }) => `${name} ${version}`).join(", ");
  writeFileSync(
    join(ROOT, ".changeset/inlined.md"),
    `---\n"${app.name}": patch\n---\n\nInclude ${list}.\n`,
  );
  run("changeset version");
}

// Installed from a git URL, the root is the app.
writeManifest(ROOT, { ...readManifest(ROOT), version: readManifest(APP).version });
