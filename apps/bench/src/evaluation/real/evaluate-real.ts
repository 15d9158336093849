// The driver for the tasks on real servers: lets a model with a shell do one, and records it.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { z } from "zod";
import { argumentsOf, parse, runCommand } from "../command.js";
import { ask, launch } from "../link.js";
import { transcriptPath } from "../transcript.js";
import { installServers } from "./install.js";
import type { Request } from "./real-host.js";
import { tasks } from "./tasks.js";
import { CONDITIONS, REAL_TRANSCRIPTS } from "./transcript.js";

const USAGE = `Usage: evaluate-real.js COMMAND [--transcripts FOLDER]
  install                     install the servers, as the first start would
  list                        the task ids, with their servers
  start CONDITION TASK        print the tools and the task
  call CONDITION TASK TOOL    a turn of one call, with its arguments as JSON on stdin.
                              For execute_mcp_script, stdin may be the bare code
  call CONDITION TASK         a turn of several calls, run in order: [{"tool": …, "arguments": {…}}, …] on stdin
  more CONDITION TASK         print the next page of a long output
  answer CONDITION TASK       record the JSON on stdin as the answer, and end the session
CONDITION is ${CONDITIONS.join(" or ")}.`;

const Calls = z
  .array(
    z.strictObject({ tool: z.string(), arguments: z.record(z.string(), z.unknown()).default({}) }),
  )
  .min(1);

async function requestFor(command: string | undefined, tool: string | undefined): Promise<Request> {
  if (command === "start" || command === "more") return { command };
  if (command !== "call" && command !== "answer") throw new Error(USAGE);
  const stdin = (await text(process.stdin)).trim();
  if (command === "answer") return { command, answer: parse(stdin) };
  if (tool !== undefined)
    return { command, calls: [{ tool, arguments: argumentsOf(tool, stdin) }] };
  const { data, error } = Calls.safeParse(parse(stdin));
  if (error)
    throw new Error(`Nothing was sent, as this is not a list of calls:\n${z.prettifyError(error)}`);
  return { command, calls: data };
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { transcripts: { type: "string", default: REAL_TRANSCRIPTS } },
  });
  const [command, condition = "", id = "", tool] = positionals;
  if (command === "list")
    return tasks.map(({ id, servers }) => `${id}\t${servers.join(", ")}`).join("\n");
  if (command === "install") {
    installServers();
    return "Installed.";
  }
  if (!CONDITIONS.some((name) => name === condition)) throw new Error(USAGE);
  if (!tasks.some((task) => task.id === id))
    throw new Error(`There is no task "${id}". The command list gives their ids.`);

  const path = transcriptPath(resolve(values.transcripts), condition, id);
  const request = await requestFor(command, tool);
  let reply = await ask<Request>(path, request);
  if (reply === undefined && command === "start") {
    if (existsSync(path)) throw new Error(`${condition} ${id} has been attempted already.`);
    installServers();
    await launch("real-host.js", path, condition, id);
    reply = await ask<Request>(path, request);
  }
  if (reply === undefined) throw new Error(`No session is open for ${condition} ${id}.`);
  return reply;
});
