import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type * as Esbuild from "esbuild-wasm";
import { Fault } from "../text/fault.js";
import { LINE_END, offsetAt } from "../text/lines.js";
import { applyEdits, insert, type Rewritten, unchanged, unusedName } from "../text/rewrite.js";
import { capMemory } from "./cap-memory.js";
import type { Compiler } from "./remove-types.js";

const MEMORY_MB = 512;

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
  const wasmModule = await WebAssembly.compile(capMemory(bytes, MEMORY_MB));
  await esbuild.initialize({ wasmModule, worker: false });

  // When the Go runtime dies, a warning is the only sign: the request is never answered.
  let onExit: (error: Error) => void = () => {};
  Object.assign(console, { warn: () => onExit(new Error("esbuild has exited")) });
  const transform = (text: string) =>
    new Promise<Esbuild.TransformResult>((resolve, reject) => {
      onExit = reject;
      esbuild.transform(text, OPTIONS).then(resolve, reject);
    });

  const compile: Compiler = async (text) => {
    try {
      const { code, map } = await transform(text);
      return {
        text: code,
        steps: [{ sourceMap: map, input: text, output: code, lineEnd: LINE_END }],
      };
    } catch (failure) {
      const { errors = [] } = failure as Partial<Esbuild.TransformFailure>;
      const fault = errors.find((error) => !error.text.startsWith("Top-level return"));
      if (fault?.location) return new Fault(fault.text, locate(fault, text));
      if (fault || errors.length === 0) throw failure;
      return { returns: errors.map((error) => locate(error, text)) };
    }
  };
  // The first use compiles much of esbuild itself, which must not count against a script's time.
  await compile("enum E { A } const rows: E[] = [E.A]; return rows.map((row) => ({ row }))");
  await compile("enum E { A } const rows: E[] = [E.A]; rows.map((row) => ({ row }))");
  return async (text) => (await keepingLastExpression(text, compile)) ?? compile(text);
}

/**
 * esbuild drops a statement that folds to a constant, such as `"a" + "b"`, though it may be the
 * script's value. So a last expression goes through it with a variable after a comma.
 */
async function keepingLastExpression(
  text: string,
  compile: Compiler,
): Promise<Rewritten | undefined> {
  const tailStart = Math.max(text.length - 400, 0);
  const end = tailStart + text.slice(tailStart).search(/;?\s*(?:\/\/.*\s*)?$/);
  if (text[end - 1] === "}") return undefined;
  const anchor = `, ${unusedName(text, "$kept")}`;
  const input = applyEdits(unchanged(text), [insert(end, anchor)]);
  const output = await compile(input.text);
  if (!("text" in output) || !output.text.endsWith(`${anchor};\n`)) return undefined;
  return {
    text: output.text.slice(0, output.text.lastIndexOf(anchor)),
    steps: [...input.steps, ...output.steps],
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
