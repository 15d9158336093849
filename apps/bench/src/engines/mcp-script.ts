import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import { createScriptRunner } from "@x/script-runner";
import { createTranspiler } from "@x/transpile";
import type { Engine, Tools } from "./engine.js";

type Sandbox = Parameters<typeof createScriptRunner>[0]["sandbox"];

export function openMcpScript(tools: Tools, sandbox: Sandbox = createQuickJSSandbox()): Engine {
  const runner = createScriptRunner({ sandbox, transpiler: createTranspiler(), tools });
  return {
    toolReference: (server, tool) => `sdk.${server}.${tool}`,
    async run(code) {
      const result = await runner.run({ code });
      if (!result.ok) throw new Error(`${result.error.code}: ${result.error.message}`);
      return result.value;
    },
    close: () => runner.close(),
  };
}
