import { rmSync } from "node:fs";

/** Writes the bundles into an empty dist, so that nothing of an earlier build is cached or shipped. */
export async function writeDist(...outputs) {
  rmSync("dist", { recursive: true, force: true });
  // Chunks stay beside the entries, so `new URL("./x-worker.js", import.meta.url)` holds in each.
  for (const { bundle, ...options } of outputs)
    await bundle.write({ dir: "dist", chunkFileNames: "chunk-[name].js", ...options });
}
