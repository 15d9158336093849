import { readFileSync } from "node:fs";
import type { SourceFile } from "@typescript/typescript6";

/**
 * The TypeScript compiler at its best: its library and the declarations stay parsed and bound,
 * and only the script is checked. The function that it gives returns the messages.
 */
export async function loadCompiler(declarations: string): Promise<(script: string) => string[]> {
  const { default: ts } = await import("@typescript/typescript6");
  const target = ts.ScriptTarget.ES2023;
  const options = { target, lib: ["lib.es2023.d.ts"], types: [], strict: true, noEmit: true };
  const globals = "declare const console: { log(...values: unknown[]): void };";
  const files = new Map<string, SourceFile>();
  const add = (name: string, text: string) =>
    files.set(name, ts.createSourceFile(name, text, target));
  add("sdk.d.ts", `${declarations}\n${globals}`);
  const host = ts.createCompilerHost(options);
  host.getSourceFile = (name) => files.get(name) ?? add(name, readFileSync(name, "utf8")).get(name);
  let previous: ReturnType<typeof ts.createProgram> | undefined;
  return (script) => {
    add("script.ts", `async function script() {${script}\n}`);
    previous = ts.createProgram(["sdk.d.ts", "script.ts"], options, host, previous);
    return previous
      .getSemanticDiagnostics(files.get("script.ts"))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
  };
}
