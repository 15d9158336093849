import { createDenoSandbox } from "@x/sandbox-deno";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { createScriptRunner } from "@x/script-runner";
import { createTranspiler } from "@x/transpile";

export const backEnds = [
  ["QuickJS", createQuickJSSandbox],
  ["Deno", createDenoSandbox],
];

export function open(createSandbox, options = {}) {
  return createScriptRunner({
    sandbox: createSandbox(),
    transpiler: createTranspiler(),
    ...options,
  });
}
