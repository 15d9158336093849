// The thread that runs scripts, through the ordinary API of quickjs-emscripten.
import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import variant from "@jitl/quickjs-ng-wasmfile-release-sync";
import type { EngineCommand, EngineEvent } from "@x/sandbox";
import { createPlatform, KERNEL_SOURCE, SCRIPT_FILE_NAME } from "@x/sandbox/inside";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import { take } from "./mailbox.js";

const PAGE_BYTES = 65_536;
/** QuickJS's stack and static data. */
const ENGINE_BYTES = 6 * 2 ** 20;
/** Emscripten asks for a fifth more memory than it needs. */
const HEADROOM = 1.2;

const wasmFile = new URL(import.meta.resolve("@jitl/quickjs-ng-wasmfile-release-sync/wasm"));
const wasmModule = new WebAssembly.Module(readFileSync(wasmFile));
const report = (event: EngineEvent) => void parentPort?.postMessage(event);
let command: EngineCommand | undefined;

/** QuickJS's own memory limit misses most allocations, so the cap is on the memory itself. */
function cappedMemory(): WebAssembly.Memory {
  const memory = new WebAssembly.Memory({ initial: 256, maximum: 32_768 });
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    const cap = HEADROOM * (ENGINE_BYTES + (command?.memoryBytes ?? 0));
    if (memory.buffer.byteLength + pages * PAGE_BYTES <= cap) return grow(pages);
    report({ type: "exit", fault: "out of memory", outOfMemory: true });
    // Ends this thread, where an error could be caught by the script.
    return process.exit();
  };
  return memory;
}

/** Text reaches QuickJS as UTF-8, which cannot hold them. */
function escapeLoneSurrogates(code: string): string {
  return code.replace(/\p{Surrogate}/gu, (unit) => JSON.stringify(unit).slice(1, -1));
}

/** Readies a new instance for one run. It is dropped whole afterwards, so no handle needs freeing. */
async function prepare(): Promise<(job: { setup: string; code: string }) => string> {
  const options = { wasmModule, wasmMemory: cappedMemory() };
  const quickjs = await newQuickJSWASMModuleFromVariant(
    // The package's declarations describe its CommonJS build.
    newVariant(variant as unknown as QuickJSSyncVariant, options),
  );
  const vm = quickjs.newContext();
  vm.runtime.setMaxStackSize(2 ** 20);
  const platform = createPlatform();
  const evaluate = (code: string, name: string) =>
    vm.evalCode(escapeLoneSurrogates(code), name, { type: "global" });
  const jsonParse = evaluate("JSON.parse", "bridge").unwrap();
  const parse = (json = "null") =>
    vm.newString(json).consume((text) => vm.callFunction(jsonParse, vm.undefined, text));

  const bridge = vm.newObject();
  const functions = {
    send: (text: QuickJSHandle) => report({ type: "message", text: vm.getString(text) }),
    receive() {
      command = take(workerData);
      return vm.newNumber(command.type === "reply" ? command.id : 0);
    },
    payload: () => parse(command?.json),
    platform: (request: QuickJSHandle) => parse(platform(vm.getString(request))),
  };
  for (const [name, body] of Object.entries(functions))
    vm.setProp(bridge, name, vm.newFunction(name, body));
  const createKernel = evaluate(KERNEL_SOURCE, "kernel").unwrap();
  const kernel = vm.callFunction(createKernel, vm.undefined, bridge).unwrap();
  const call = (method: string, ...args: QuickJSHandle[]) =>
    vm.callMethod(kernel, method, args).unwrap();

  return ({ setup, code }) => {
    call("prepare", evaluate(setup, "setup").unwrap());
    call(
      "start",
      vm.newFunction("compile", () => evaluate(code, SCRIPT_FILE_NAME)),
    );
    for (;;) {
      vm.runtime.executePendingJobs();
      const ending = call("step");
      if (vm.typeof(ending) === "string") return vm.getString(ending);
      ending.dispose();
    }
  };
}

let run = await prepare();
report({ type: "ready" });
for (;;) {
  command = take(workerData);
  // A reply to the last run can arrive after its end.
  if (command.type !== "run") continue;
  const text = run(command);
  // Before `end`, so that the next script is not charged for it.
  run = await prepare();
  report({ type: "end", reusable: true, text });
}
