import { loadPeer } from "../harness/index.js";
import { type Engine, flatName, flatTools, type Tools } from "./engine.js";

interface Context {
  execute(
    code: string,
  ): Promise<{ success: boolean; value?: unknown; error?: { message: string } }>;
  dispose(): Promise<void>;
}

interface TanStack {
  createQuickJSIsolateDriver(): { createContext(config: { bindings: object }): Promise<Context> };
}

/** The driver alone, without the TypeScript step that TanStack's code mode puts before it. */
export async function openTanStack(tools: Tools): Promise<Engine> {
  const peer = await loadPeer<TanStack>("@tanstack/ai-isolate-quickjs");
  const driver = peer.createQuickJSIsolateDriver();
  const bindings = Object.fromEntries(flatTools(tools).map((tool) => [tool.name, tool]));
  return {
    toolReference: flatName,
    async run(code) {
      const context = await driver.createContext({ bindings });
      try {
        const { success, value, error } = await context.execute(code);
        if (!success) throw new Error(error?.message);
        return value;
      } finally {
        await context.dispose();
      }
    },
  };
}
