// What a model is told when a run cannot go on: what has happened, and the one thing to do next.
import { ToolRefusal } from "@x/script-runner";
import type { Entry } from "../journal/journal.js";

type Named = Pick<Entry, "server" | "tool">;

const MAX_NAMED_TOOLS = 5;
const THE_REST = "send only what is left to do, without resume";

export const nameOf = ({ server, tool }: Named): string => `${server}.${tool}`;

export function describeEntry(entry: Entry): string {
  return `${nameOf(entry)}(${entry.args ?? "…"})`;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function diverged(call: Named, ahead: readonly Entry[]): ToolRefusal {
  const [first] = ahead;
  const tools = JSON.stringify([...new Set(ahead.map(nameOf))].slice(0, MAX_NAMED_TOOLS));
  const others = ahead.length > 1 ? ` and ${count(ahead.length - 1, "later write")}` : "";
  return new ToolRefusal(
    "RESUME_DIVERGED",
    `the resumed run did not make this call here, and ${call.server} is no longer as it was at this point: ${first ? describeEntry(first) : "a write"}${others} already happened. If making them again is harmless, resume with repeat: ${tools}; otherwise ${THE_REST}`,
  );
}

export function inDoubt(entry: Entry): ToolRefusal {
  const message =
    entry.state === "finished"
      ? `${describeEntry(entry)} finished in the resumed run, but its result was too large to keep. To go on, ${THE_REST}`
      : `${describeEntry(entry)} was already sent, and may have taken effect${entry.error ? ` (${clip(entry.error.message)})` : ""}. Find out with a read whether it did, and then ${THE_REST}`;
  return new ToolRefusal("OUTCOME_UNKNOWN", message);
}

export function wrongServer(
  server: string,
  origin: string | undefined,
  isSameOrigin: boolean,
): ToolRefusal {
  const where =
    origin === undefined || isSameOrigin
      ? "with the settings that it had then"
      : `where it was made (${origin})`;
  return new ToolRefusal(
    "RESUME_DIVERGED",
    `${JSON.stringify(server)} is not the server that this run was made with, so nothing was sent to it. Resume the run ${where}, or ${THE_REST}`,
  );
}

export function unboundJournal(): ToolRefusal {
  return new ToolRefusal(
    "RESUME_DIVERGED",
    `an earlier release made this run, and did not record which servers it used, so it can send no call. Its finished calls are under calls; ${THE_REST}`,
  );
}

export function clip(text: string, length = 160): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

export function madeByInterruptedRun(entry: Entry): ToolRefusal {
  const fate = entry.state === "finished" ? "has already made" : "may already have made";
  return new ToolRefusal(
    "OUTCOME_UNKNOWN",
    `an interrupted run, whose answer never reached you, ${fate} this very call. Leave out what that run did; only if you do mean to make the call twice, send it again`,
  );
}

export function cutOff({ server, tool }: Named): ToolRefusal {
  return new ToolRefusal(
    "OUTCOME_UNKNOWN",
    `the script returned before this write had finished, so it may or may not have taken effect. Find out with a read whether it did, and then ${THE_REST}`,
    { server, tool },
  );
}
