import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type * as Esbuild from "esbuild-wasm";
import { Fault } from "./fault.js";
import { LINE_END, offsetAt } from "./lines.js";
import type { Compiler } from "./typescript.js";

const OPTIONS: Esbuild.TransformOptions = {
  loader: "ts",
  charset: "utf8",
  sourcemap: "external",
  sourcesContent: false,
  legalComments: "none",
  logLevel: "silent",
  logLimit: 0,
};

export async function loadEsbuild(): Promise<Compiler> {
  const require = createRequire(import.meta.url);
  // The build for Node starts a child process, which would outlive a terminated worker. The build
  // for browsers runs in this thread, and finds its globals through `self`.
  Object.assign(globalThis, { self: globalThis });
  const esbuild: typeof Esbuild = require("esbuild-wasm/lib/browser.js");
  const bytes = await readFile(require.resolve("esbuild-wasm/esbuild.wasm"));
  await esbuild.initialize({ wasmModule: await WebAssembly.compile(bytes), worker: false });

  return async (text) => {
    try {
      const { code, map } = await esbuild.transform(text, OPTIONS);
      return { text: code, steps: [{ sourceMap: map, input: text, output: code }] };
    } catch (failure) {
      const { errors = [] } = failure as Partial<Esbuild.TransformFailure>;
      const fault = errors.find((error) => !error.text.startsWith("Top-level return"));
      if (fault?.location) return new Fault(fault.text, locate(fault, text));
      if (fault || errors.length === 0) throw failure;
      return { returns: errors.map((error) => locate(error, text)) };
    }
  };
}

/** esbuild counts columns in UTF-8 bytes. */
function locate({ location }: Esbuild.Message, text: string): number {
  if (!location) return 0;
  const before = Buffer.from(location.lineText).toString("utf8", 0, location.column);
  return (
    offsetAt(text, { line: location.line, column: before.length + 1 }, LINE_END) ?? text.length
  );
}
