import { createRequire } from "node:module";
import type { Sandbox } from "@x/sandbox";
import { createQuickJSSandbox } from "@x/sandbox-quickjs";
import type { Transpiler } from "@x/transpile";
import { UserError } from "../common/errors.js";
import type { Settings } from "../config/settings-schema.js";
import { startEarly } from "./early-sandbox.js";

/** `isBrief` is for a process that runs one script, and so needs no engine in reserve. */
export async function openSandbox(
  { sandbox, denoPath, pool }: Settings,
  isBrief: boolean,
): Promise<Sandbox> {
  const options = { ...pool, ...(isBrief && { maxRunning: 1 }) };
  if (sandbox !== "deno") return isBrief ? startEarly() : createQuickJSSandbox(options);
  const { createDenoSandbox } = await import("@x/sandbox-deno");
  try {
    return createDenoSandbox({ ...options, denoPath });
  } catch (error) {
    throw new UserError(`mcpScript.sandbox is "deno", but: ${(error as Error).message}.`);
  }
}

/** For commands that run no script: nothing starts unless one is run after all. */
export function idleSandbox(): Sandbox {
  return createQuickJSSandbox({ minEngines: 0 });
}

export async function openTranspiler({ transpiler }: Settings): Promise<Transpiler> {
  if (transpiler !== "esbuild") return (await import("@x/transpile")).createTranspiler();
  try {
    createRequire(import.meta.url).resolve("esbuild-wasm");
  } catch {
    throw new UserError(
      'mcpScript.transpiler is "esbuild", but the npm package esbuild-wasm is not installed.',
    );
  }
  return (await import("@x/transpile/esbuild")).createTranspiler();
}
