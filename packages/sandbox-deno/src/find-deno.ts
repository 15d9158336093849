import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";

/** The absolute path of `denoPath`, or else of the executable that came with the `deno` package. */
export function findDeno(denoPath: string | undefined): string {
  const path = denoPath === undefined ? findPackagedDeno() : resolve(denoPath);
  if (!existsSync(path)) throw new Error(`There is no Deno executable at ${path}`);
  return path;
}

/** Goes to the platform's package itself, since package managers often skip Deno's install script. */
function findPackagedDeno(): string {
  const { platform, arch } = process;
  const name = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
  try {
    const launcher = createRequire(import.meta.url).resolve("deno/package.json");
    const manifest = createRequire(launcher).resolve(`${name}/package.json`);
    return join(dirname(manifest), platform === "win32" ? "deno.exe" : "deno");
  } catch (cause) {
    throw new Error(
      `Deno is not installed. Install the npm package "deno" with its optional dependency "${name}", or set denoPath`,
      { cause },
    );
  }
}
