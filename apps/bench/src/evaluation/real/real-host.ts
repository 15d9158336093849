// The background process that keeps one session on real servers open, and counts its tokens.
import { rmSync } from "node:fs";
import { countTokens } from "../../harness/tokens.js";
import { holdSession } from "../link.js";
import { Placeholders } from "../placeholders.js";
import type { Call } from "../task.js";
import { sum } from "../tasks/sums.js";
import { writeTranscript } from "../transcript.js";
import { Pager } from "./pager.js";
import type { Defer } from "./services/daemon.js";
import { faultsOf, type Task } from "./task.js";
import { tasks } from "./tasks.js";
import { openToolbox } from "./toolbox.js";
import type { Condition, Transcript } from "./transcript.js";
import { startWorld } from "./world.js";

export type Request =
  | { command: "start" | "more" }
  | { command: "call"; calls: Call[] }
  | { command: "answer"; answer: unknown };

/** How much of a turn's results a transcript keeps, for whoever reviews it. */
const KEPT_CHARS = 1000;

const [scratch, path, condition, id] = process.argv.slice(2) as [string, string, Condition, string];
const stops: (() => unknown)[] = [() => rmSync(scratch, { recursive: true, force: true })];
const defer: Defer = (stop) => stops.push(stop);

async function close(): Promise<void> {
  for (const stop of stops.splice(0).reverse()) await stop();
}

async function open(task: Task): Promise<(request: Request) => Promise<string>> {
  const world = await startWorld(scratch, task, defer);
  const toolbox = await openToolbox(scratch, condition, world.entries, defer);
  const briefing = [
    "# Tools",
    toolbox.description,
    "# Task",
    world.request,
    `The answer is JSON of this form: ${task.form}`,
    "If you cannot do the task, answer null.",
  ].join("\n\n");
  const transcript: Transcript = {
    version: 1,
    origin: "model-written",
    condition,
    task: id,
    briefingTokens: countTokens(briefing),
    turns: [],
  };
  const save = () => writeTranscript<Transcript>(path, new Placeholders(scratch).hide(transcript));
  const pager = new Pager();

  async function takeTurn(calls: Call[]): Promise<string> {
    const made: (Call & { result: string })[] = [];
    for (const call of calls) made.push({ ...call, result: await toolbox.call(call) });
    transcript.turns.push({
      calls: made.map((call) => ({
        ...call,
        result: call.result.slice(0, KEPT_CHARS / made.length),
      })),
      outputTokens: sum(calls, (call) => countTokens(JSON.stringify(call))),
      resultTokens: sum(made, ({ result }) => countTokens(result)),
    });
    save();
    return made
      .map(({ result }, index) => (made.length > 1 ? `[${index + 1}] ${result}` : result))
      .join("\n\n");
  }

  return async (request) => {
    if (request.command === "call") return pager.show(await takeTurn(request.calls));
    if (request.command !== "answer")
      return request.command === "more" ? pager.more() : pager.show(briefing);
    const { answer } = request;
    transcript.end = {
      answer,
      outputTokens: countTokens(JSON.stringify(answer)),
      faults: faultsOf(task, answer, world.read()),
    };
    save();
    return "Recorded.";
  };
}

process.once("SIGTERM", () => close().finally(() => process.exit(1)));
try {
  await holdSession(scratch, await open(tasks.find((task) => task.id === id) as Task), close);
} catch (error) {
  await close();
  throw error;
}
