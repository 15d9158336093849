import type { App } from "../app.js";
import { UserError } from "../common/errors.js";
import type { Config } from "../config/config.js";
import { note } from "./output.js";
import { Progress } from "./progress.js";

export function requireServer(config: Config, name: string) {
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
  { client }: App,
  options: Parameters<App["client"]["waitForTools"]>[0],
): Promise<void> {
  const failures = await new Progress("Listing tools").during(client.waitForTools(options));
  for (const { message } of failures.values()) note(message);
  if (failures.size > 0) process.exitCode = 1;
}
