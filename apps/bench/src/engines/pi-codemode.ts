import { loadPeer } from "../harness/index.js";
import { type Engine, flatName, flatTools, type Tools } from "./engine.js";

type Result = { ok: true; value: unknown } | { ok: false; error: { message: string } };

interface PiCodemode {
  CodemodeSandbox: new (options: {
    tools: ReturnType<typeof flatTools>;
  }) => { execute(code: string): Promise<Result>; close(): Promise<void> };
}

export async function openPiCodemode(tools: Tools): Promise<Engine> {
  const { CodemodeSandbox } = await loadPeer<PiCodemode>("@earendil-works/pi-codemode");
  const sandbox = new CodemodeSandbox({ tools: flatTools(tools) });
  return {
    toolReference: (server, tool) => `tools.${flatName(server, tool)}`,
    async run(code) {
      const result = await sandbox.execute(code);
      if (!result.ok) throw new Error(result.error.message);
      return result.value;
    },
    close: () => sandbox.close(),
  };
}
