import type { Sandbox } from "@x/sandbox";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";

let early: Sandbox | undefined;

/** The default sandbox, for a process that runs one script. If it goes unused, it holds nothing up. */
export function startEarly(): Sandbox {
  early ??= createQuickJSSandbox({ maxRunning: 1, isShortLived: true });
  return early;
}
