import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../app.js";
import { UserError } from "../common/errors.js";
import { note } from "./output.js";
import { Progress } from "./progress.js";

export function requireServer({ config }: Pick<App, "config">, name: string) {
  const server = config.servers.find((candidate) => candidate.name === name);
  if (server) return server;
  const names = config.servers.map((candidate) => candidate.name).join(", ") || "none";
  const skipped = config.skipped.find((candidate) => candidate.name === name);
  throw new UserError(
    skipped?.message ?? `${config.path} has no server ${JSON.stringify(name)}. Servers: ${names}.`,
  );
}

/** Asks the servers for their tools. Each one that fails or is late is reported, and fails the command in the end. */
export async function listLive(
  app: App,
  servers: readonly string[],
  stop: AbortSignal,
  patienceMs?: number,
): Promise<void> {
  stop.addEventListener("abort", () => void app.close());
  const giveUp = async (server: string) => {
    await sleep(patienceMs, undefined, { ref: false });
    throw new Error(
      `Server ${JSON.stringify(server)} has not answered yet, and is left out. Name it with --server to wait for it.`,
    );
  };
  const listing = Promise.allSettled(
    servers.map((server) => {
      const tools = app.client.listTools(server);
      return patienceMs === undefined ? tools : Promise.race([tools, giveUp(server)]);
    }),
  );
  for (const outcome of await new Progress("Listing tools").during(listing)) {
    if (outcome.status === "fulfilled") continue;
    note((outcome.reason as Error).message);
    process.exitCode = 1;
  }
}
