// A back end written against the public entry points of @x/sandbox alone. This is the host's side.
import { fork } from "node:child_process";
import { createSandbox, type PoolOptions, type Sandbox, type StartEngine } from "@x/sandbox";
import type { Report } from "./mailbox.js";

const startEngine: StartEngine = (report) => {
  const child = fork(new URL("./relay.js", import.meta.url), {
    // V8's optimising compiler runs on other threads, and its CPU time would count as the script's.
    execArgv: ["--liftoff-only"],
    env: {},
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
  });
  let cpuMs = 0;
  child.on("message", (message: Report) => {
    cpuMs = message.cpuMs;
    if (message.event) report(message.event);
  });
  const gone = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("exit", (code, signal) => resolve(`its process ended with ${signal ?? code}`));
  });
  void gone.then((fault) => report({ type: "exit", fault }));
  child.unref();
  child.channel?.unref();

  return {
    post: (command) => child.send(command),
    interrupt: () => child.kill("SIGKILL"),
    async kill() {
      child.kill("SIGKILL");
      await gone;
    },
    cpuMs: () => cpuMs,
  };
};

/** QuickJS in a child process, with a new WebAssembly instance for each run. */
export function createProcessSandbox(options?: Partial<PoolOptions>): Sandbox {
  const { run, close } = createSandbox(startEngine, options);
  return {
    async run(job) {
      const outcome = await run(job);
      const position = outcome.ok ? undefined : outcome.error.position;
      if (position) {
        // quickjs-ng counts columns in UTF-8 bytes, and the interface in UTF-16 units.
        const line = Buffer.from(job.code.split("\n")[position.line - 1] ?? "");
        position.column = line.toString("utf8", 0, position.column - 1).length + 1;
      }
      return outcome;
    },
    close,
  };
}
