import { readdirSync, rmSync } from "node:fs";

/** Writes the bundles into dist, and removes the scripts that an earlier build left there. */
export async function writeDist(...outputs) {
  const written = new Set();
  for (const { bundle, ...options } of outputs) {
    // Chunks stay beside the entries, so `new URL("./x-worker.js", import.meta.url)` holds in each.
    const { output } = await bundle.write({
      dir: "dist",
      chunkFileNames: "chunk-[name].js",
      ...options,
    });
    for (const { fileName } of output) written.add(fileName);
  }
  for (const file of readdirSync("dist")) {
    if (file.endsWith(".js") && !written.has(file)) rmSync(`dist/${file}`);
  }
}
