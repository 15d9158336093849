// The background process that keeps one session open between the driver's commands.
import { rmSync } from "node:fs";
import { holdSession, type Request } from "./link.js";
import { openSession } from "./session.js";
import type { Task } from "./task.js";
import { tasks } from "./tasks.js";
import { type Condition, type Transcript, writeTranscript } from "./transcript.js";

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
    return "Recorded.";
  }
  const call = session.placeholders.hide(request.call);
  const { outcome, blocks } = await session.call(transcript.calls.length + 1, call);
  transcript.calls.push({ ...call, outcome });
  writeTranscript(path, transcript);
  return blocks.join("\n\n");
}

await holdSession(scratch, handle, session.close);
