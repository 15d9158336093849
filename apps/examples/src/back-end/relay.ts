// The child's main thread. Scripts run on a second one, so this one can always read the CPU clock.
import { MessageChannel, Worker } from "node:worker_threads";
import type { EngineCommand, EngineEvent } from "@x/sandbox";
import { isBusy, type Mailbox, post, type Report } from "./mailbox.js";

const SAMPLE_MS = 10;

const { port1, port2 } = new MessageChannel();
const mailbox: Mailbox = { port: port1, counts: new Int32Array(new SharedArrayBuffer(8)) };
const worker = new Worker(new URL("./interpreter.js", import.meta.url), {
  workerData: { ...mailbox, port: port2 },
  transferList: [port2],
  // QuickJS must meet its own stack limit before the thread's.
  resourceLimits: { stackSizeMb: 128 },
});

function report(event?: EngineEvent): void {
  const { user, system } = process.cpuUsage();
  process.send?.({ cpuMs: (user + system) / 1000, event } satisfies Report);
}

// Only while the script is busy: sampling costs CPU too, and waiting must cost none.
let isSampling = false;
function sample(): void {
  report();
  isSampling = isBusy(mailbox);
  if (isSampling) setTimeout(sample, SAMPLE_MS);
}

process.on("message", (command: EngineCommand) => {
  post(mailbox, command);
  if (!isSampling) setTimeout(sample, SAMPLE_MS);
  isSampling = true;
});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
worker.on("message", report);
worker.on("error", (error) => report({ type: "exit", fault: error.message }));
