import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Engine, EngineEvent } from "@x/sandbox";
import { createFrameReader } from "./frame-reader.js";
import glueSource from "./guest/glue.ts?guest";
import scriptThreadSource from "./process/script-thread.ts?guest";
import { spawnDeno } from "./spawn-deno.js";
import { type Boot, CPU_LINE, encodeHeader, FRAME, OUT_OF_MEMORY_EXIT_CODE } from "./wire.js";

/** What V8 prints when one allocation is so large that the whole process crashes. */
const FATAL_ALLOCATION = /^# Fatal JavaScript (?:out of memory|invalid size)/;

/** The host's side of one Deno process, which runs one script. */
export function startDenoEngine(
  executable: string,
  maxMemoryBytes: number,
  report: (event: EngineEvent) => void,
): Engine {
  try {
    return connect(spawnDeno(executable), maxMemoryBytes, report);
  } catch (error) {
    // The system refused a process or its pipes. An engine may not report before it has been returned.
    queueMicrotask(() => report({ type: "exit", fault: (error as Error).message }));
    return { post() {}, interrupt() {}, kill: async () => {}, cpuMs: () => 0 };
  }
}

function connect(
  child: ChildProcessWithoutNullStreams,
  maxMemoryBytes: number,
  report: (event: EngineEvent) => void,
): Engine {
  const { stdin, stdout, stderr } = child;
  let cpuMs = 0;
  let complaint = "";
  let hasFailedToAllocate = false;
  child.on("error", (error) => {
    complaint ||= error.message;
  });
  if (!stdout) throw new Error("there are no file descriptors left for Deno's pipes");

  function countCpu(text: string): void {
    // Readings come by two pipes, so an older one can arrive last.
    if (Number(text) > cpuMs) cpuMs = Number(text);
  }

  function onFrame(kind: number, text: string): void {
    if (kind === FRAME.message) report({ type: "message", text });
    else if (kind === FRAME.ready) report({ type: "ready" });
    else if (kind === FRAME.cpu) countCpu(text);
    else if (kind === FRAME.end) report({ type: "end", reusable: false, text });
    else report({ type: "end", reusable: false, outOfMemory: true });
  }

  function write(kind: number, text: string): void {
    stdin.write(encodeHeader(kind, Buffer.byteLength(text)));
    stdin.write(text);
  }

  stdout.on("data", createFrameReader(onFrame));
  createInterface(stderr).on("line", (line) => {
    if (line.startsWith(CPU_LINE)) countCpu(line.slice(CPU_LINE.length));
    else if (FATAL_ALLOCATION.test(line)) hasFailedToAllocate = true;
    else if (/\w/.test(line)) complaint ||= line;
  });
  // A write to a dead process fails, and `close` says why.
  stdin.on("error", () => {});
  const closed = new Promise<void>((resolve) => {
    child.on("close", (code, signal) => {
      const fault = `Deno exited with ${signal ?? `code ${code}`}${complaint && `: ${complaint}`}`;
      const outOfMemory = hasFailedToAllocate || code === OUT_OF_MEMORY_EXIT_CODE;
      report({ type: "exit", fault, outOfMemory });
      resolve();
    });
  });
  for (const handle of [child, ...([stdin, stdout, stderr] as Socket[])]) handle.unref();

  const boot: Boot = { scriptThreadSource, glueSource, maxMemoryBytes };
  write(FRAME.boot, JSON.stringify(boot));

  return {
    post({ json, ...head }) {
      stdin.cork();
      write(FRAME.command, JSON.stringify(head));
      write(FRAME.payload, json);
      stdin.uncork();
    },
    interrupt: () => void child.kill("SIGKILL"),
    kill() {
      child.kill("SIGKILL");
      return closed;
    },
    cpuMs: () => cpuMs,
  };
}
