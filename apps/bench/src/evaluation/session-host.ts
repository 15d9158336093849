// The background process that keeps one session open between the driver's commands.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { type Request, socketPath } from "./link.js";
import { openSession } from "./session.js";
import type { Task } from "./task.js";
import { tasks } from "./tasks.js";
import { type Condition, type Transcript, writeTranscript } from "./transcript.js";

const IDLE_MS = 15 * 60_000;

const [scratch, path, condition, id] = process.argv.slice(2) as [string, string, Condition, string];
const transcript: Transcript = {
  version: 1,
  origin: "model-written",
  condition,
  task: id,
  calls: [],
};
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const session = await openSession(scratch, tasks.find((task) => task.id === id) as Task, condition);

async function handle(request: Request): Promise<string> {
  if (request.command === "start") return session.briefing;
  if (request.command === "answer") {
    writeTranscript(path, { ...transcript, answer: session.placeholders.hide(request.answer) });
    await end();
    return "Recorded.";
  }
  const call = session.placeholders.hide(request.call);
  const { outcome, blocks } = await session.call(transcript.calls.length + 1, call);
  transcript.calls.push({ ...call, outcome });
  writeTranscript(path, transcript);
  return blocks.join("\n\n");
}

function end(): Promise<void> {
  clearTimeout(idle);
  server.close();
  return session.close();
}

const idle = setTimeout(end, IDLE_MS);
// One at a time, since a replay makes the calls in the order of the transcript.
let queue: Promise<unknown> = Promise.resolve();
const server = createServer((incoming, response) => {
  idle.refresh();
  queue = queue
    .then(async () => response.end(await handle((await json(incoming)) as Request)))
    .catch((error: Error) => response.writeHead(500).end(error.message));
});
await once(server.listen(socketPath(scratch)), "listening");
process.send?.("ready");
