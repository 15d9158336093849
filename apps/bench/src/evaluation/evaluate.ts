// The driver: lets a model with a shell do a task of the evaluation, and records what it sends.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { argumentsOf, parse, parseObject, runCommand } from "./command.js";
import { ask, launch, type Request } from "./link.js";
import { tasks } from "./tasks.js";
import { CONDITIONS, readTranscript, TRANSCRIPTS, transcriptPath } from "./transcript.js";

const USAGE = `Usage: evaluate.js COMMAND [--transcripts FOLDER]
  list                        the task ids
  start CONDITION TASK        print the tools and the task
  call CONDITION TASK TOOL    call a tool, with its arguments as JSON on stdin. For execute_mcp_script,
                              stdin may be the bare code, with any other arguments in --args JSON
  answer CONDITION TASK       record the JSON on stdin as the answer, and end the session
  review CONDITION TASK       replay a finished session, and print it with its verdict
CONDITION is ${CONDITIONS.join(" or ")}.`;

async function main(): Promise<string> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      transcripts: { type: "string", default: TRANSCRIPTS },
      args: { type: "string", default: "{}" },
    },
  });
  const [command, conditionName, id, tool] = positionals;
  if (command === "list") return tasks.map((task) => task.id).join("\n");
  const condition = CONDITIONS.find((name) => name === conditionName);
  if (!condition || id === undefined) throw new Error(USAGE);
  const task = tasks.find((task) => task.id === id);
  if (!task) throw new Error(`There is no task ${id}. The command list gives their ids.`);
  const path = transcriptPath(resolve(values.transcripts), condition, id);

  async function send(request: Request): Promise<string> {
    const reply = await ask(path, request);
    if (reply === undefined) throw new Error(`No session is open for ${condition} ${id}.`);
    return reply;
  }

  if (command === "start") {
    const briefing = await ask(path, { command });
    if (briefing !== undefined) return briefing;
    if (existsSync(path)) throw new Error(`${condition} ${id} has been attempted already.`);
    await launch("session-host.js", path, condition, id);
    return send({ command });
  }
  if (command === "call" && tool !== undefined) {
    const stdin = (await text(process.stdin)).trim();
    const args = { ...parseObject(values.args), ...argumentsOf(tool, stdin) };
    return send({ command, call: { tool, arguments: args } });
  }
  if (command === "answer") return send({ command, answer: parse(await text(process.stdin)) });
  if (command !== "review") throw new Error(USAGE);

  const transcript = readTranscript(path);
  if (!transcript || (await ask(path, { command: "start" })))
    throw new Error(`${condition} ${id} is not finished.`);
  const { conversation, ...verdict } = await (await import("./replay.js")).replay(task, transcript);
  return [...conversation, JSON.stringify(verdict)].join("\n\n");
}

await runCommand(main);
