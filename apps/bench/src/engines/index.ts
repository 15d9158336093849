import type { Engine, Tools } from "./engine.js";
import { openIsolatedVm } from "./isolated-vm.js";
import { openMcpScript } from "./mcp-script.js";
import { openPiCodemode } from "./pi-codemode.js";
import { openRun } from "./run.js";
import { openTanStack } from "./tanstack.js";

export const OURS = "mcp-script";

/** Our default back end and every peer that is installed, by name. The caller closes them. */
export async function openEngines(tools: Tools): Promise<Record<string, Engine>> {
  const isolatedVm = await openIsolatedVm(tools);
  return {
    [OURS]: openMcpScript(tools),
    run: await openRun(tools),
    "pi-codemode": await openPiCodemode(tools),
    TanStack: await openTanStack(tools),
    ...(isolatedVm && { "isolated-vm": isolatedVm }),
  };
}
