// The usual runner, on the back end in ./back-end.
import { createScriptRunner } from "@x/script-runner";
import { createTranspiler } from "@x/transpile";
import { createProcessSandbox } from "./back-end/sandbox.js";

const runner = createScriptRunner({
  sandbox: createProcessSandbox(),
  transpiler: createTranspiler(),
  tools: { clock: { zones: async () => ["UTC", "CET"] } },
});

for (const code of ["return (await sdk.clock.zones()).join()", "return new Uint8Array(2 ** 30)"]) {
  const result = await runner.run({ code });
  console.log(result.ok ? result.value : result.error.code);
}

await runner.close();
