import { createDenoSandbox } from "@x/sandbox-deno";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { createScriptRunner } from "@x/script-runner";
import { createTranspiler } from "@x/transpile";

// Deno starts a process for each run, so the slow tier runs these tests on it.
export const backEnds =
  import.meta.env.MODE === "slow"
    ? [["Deno", createDenoSandbox]]
    : [["QuickJS", createQuickJSSandbox]];

export function open(createSandbox, options = {}) {
  return createScriptRunner({
    sandbox: createSandbox(),
    transpiler: createTranspiler(),
    ...options,
  });
}
