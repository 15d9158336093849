import type * as Vm from "node:vm";
import { createPlatform, KERNEL_SOURCE, SCRIPT_FILE_NAME } from "@x/sandbox/inside";
import type createGlue from "../guest/glue.js";
import { type Boot, type CommandHead, FRAME } from "../wire.js";
import { Memory } from "./memory.js";
import { Meter } from "./meter.js";
import { awaitFrame, readText, writeFrame } from "./pipes.js";

export interface ScriptThreadData extends Omit<Boot, "scriptThreadSource"> {
  meterBuffer: SharedArrayBuffer;
}

/** Prepares a context, then runs one script in it. Deno's event loop never gets a turn meanwhile. */
export default function runScript(vm: typeof Vm, data: ScriptThreadData): void {
  const meter = new Meter(data.meterBuffer);
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, {
    codeGeneration: { wasm: false },
    microtaskMode: "afterEvaluate",
  });
  const run = (script: Vm.Script) => script.runInContext(context, { displayErrors: false });
  const evaluate = (source: string, filename: string) => run(new vm.Script(source, { filename }));
  const nothing = new vm.Script("");
  const runPromiseJobs = () => run(nothing);
  let payload = "";

  const glue: typeof createGlue = evaluate(data.glueSource, "kernel");
  const guest = glue(evaluate(KERNEL_SOURCE, "kernel"), ["kernel", "setup", SCRIPT_FILE_NAME], {
    send: (text) => writeFrame(FRAME.message, text),
    receive() {
      reportOvershoot();
      const command = nextCommand();
      return command.type === "reply" ? command.id : 0;
    },
    payload() {
      const json = payload;
      payload = "";
      return json;
    },
    platform: createPlatform(),
  });
  const memory = new Memory(data.maxMemoryBytes, meter);

  function nextCommand(): CommandHead {
    const command: CommandHead = JSON.parse(readText(meter.whileWaiting(awaitFrame)));
    memory.allow(command.memoryBytes);
    payload = readText(awaitFrame());
    return command;
  }

  /** The host takes it from there: it ends the run and kills the process. */
  function reportOvershoot(): void {
    if (memory.hasOvershot()) writeFrame(FRAME.outOfMemory);
  }

  writeFrame(FRAME.ready);
  const job = nextCommand();
  if (job.type !== "run") throw new Error("a reply came before any script");
  guest.prepare(evaluate(job.setup, "setup"));
  let script: Vm.Script | undefined;
  try {
    script = new vm.Script(job.code, { filename: SCRIPT_FILE_NAME });
    guest.start(run(script));
  } catch (error) {
    // What compiled code throws is the script's own, and is not safe to look at from here.
    guest.refuse(script ? "The code must evaluate to a function" : (error as Error).message);
  }

  let ending: string | undefined;
  while (ending === undefined) {
    runPromiseJobs();
    ending = guest.step();
  }
  reportOvershoot();
  writeFrame(FRAME.cpu, `${meter.cpuMs()}`);
  writeFrame(FRAME.end, ending);
  // Returning would let Deno look at what the script left behind, such as its rejected promises.
  for (;;) meter.whileWaiting(awaitFrame);
}
