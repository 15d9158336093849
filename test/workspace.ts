import { basename } from "node:path";
import { packageFolders, readManifest } from "../scripts/workspace.mjs";

export const PACKAGES = packageFolders().map((folder) => ({
  folder,
  id: basename(folder),
  isLibrary: /packages[\\/][^\\/]+$/.test(folder),
  manifest: readManifest(folder),
}));
export const LIBRARIES = PACKAGES.filter(({ isLibrary }) => isLibrary);

/** What a user of the package has installed with it. */
export const runtimeDependencies = (manifest) => ({
  ...manifest.dependencies,
  ...manifest.peerDependencies,
});

export const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];
