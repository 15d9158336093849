import { loadPeer } from "../harness/index.js";
import type { Engine, Tools } from "./engine.js";

interface Run {
  run(input: {
    source: string;
    hostFunctions: Tools;
  }): Promise<{ status: string; value?: unknown }>;
}

export async function openRun(hostFunctions: Tools): Promise<Engine> {
  const { run } = await loadPeer<Run>("run");
  return {
    toolReference: (server, tool) => `${server}.${tool}`,
    async run(source) {
      const { status, value } = await run({ source, hostFunctions });
      if (status !== "completed") throw new Error(`The run was ${status}.`);
      return value;
    },
  };
}
