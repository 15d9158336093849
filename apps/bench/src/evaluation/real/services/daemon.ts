import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { join } from "node:path";
import { PROGRAMS } from "../install.js";

/** Registers a step of the session's clean-up. The steps run last first. */
export type Defer = (stop: () => unknown) => void;

/** Starts a database, and waits until its log says that it takes connections. */
export async function startDaemon(
  program: string,
  args: string[],
  options: SpawnOptions,
  defer: Defer,
): Promise<void> {
  const child = spawn(join(PROGRAMS, program), args, {
    ...options,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const closed = once(child, "close");
  defer(() => child.kill("SIGINT") && closed);
  let log = "";
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => {
        log += chunk;
        if (/ready to accept connections/i.test(log)) resolve();
      });
    closed.then(() => reject(new Error(`${program} stopped:\n${log}`)), reject);
  });
}

/** Gives the address of a loopback port that the system chose, so sessions cannot collide. */
export async function listen(server: Server, defer: Defer): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  defer(() => server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}
