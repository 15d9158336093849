// How the driver starts the process that holds a session, and talks to it.
import { fork } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, realpathSync, rmSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Call } from "./task.js";
import type { Condition } from "./transcript.js";

export type Request =
  { command: "start" } | { command: "call"; call: Call } | { command: "answer"; answer: unknown };

export const socketPath = (scratch: string): string => join(scratch, "socket");

/** A session is known by the transcript that it writes. */
function scratchFor(transcriptPath: string): string {
  const key = createHash("sha256").update(transcriptPath).digest("hex").slice(0, 8);
  return join(realpathSync(tmpdir()), `world-${key}`);
}

export async function launch(
  transcriptPath: string,
  condition: Condition,
  task: string,
): Promise<void> {
  const scratch = scratchFor(transcriptPath);
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(scratch, { mode: 0o700 });
  const host = fork(
    new URL("./session-host.js", import.meta.url),
    [scratch, transcriptPath, condition, task],
    {
      detached: true,
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    },
  );
  let complaint = "";
  host.stderr?.on("data", (chunk) => {
    complaint += chunk;
  });
  const [event] = await Promise.race([once(host, "message"), once(host, "close")]);
  if (event !== "ready") throw new Error(`The session did not start.\n${complaint}`);
  host.stderr?.destroy();
  host.disconnect();
  host.unref();
}

/** Gives undefined if no session is open. */
export async function ask(transcriptPath: string, request: Request): Promise<string | undefined> {
  const outgoing = httpRequest({
    socketPath: socketPath(scratchFor(transcriptPath)),
    method: "POST",
    agent: false,
  });
  try {
    const [response] = await once(outgoing.end(JSON.stringify(request)), "response");
    const body = await text(response);
    if (response.statusCode !== 200) throw new Error(body);
    return body;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === "connect") return undefined;
    throw error;
  }
}
