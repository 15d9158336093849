import type { Answer, Approver, CallerOptions } from "@x/mcp-client";
import { note } from "./output.js";
import type { Progress } from "./progress.js";

/** The person at the command line, as a run sees them. */
export function cliCaller(
  yes: boolean | undefined,
  progress: Progress,
  signal: AbortSignal,
): CallerOptions {
  const prompt: Approver = ({ message }, context) =>
    progress.pausedFor(() => confirm(message, context.signal));
  return {
    frontEnd: "cli",
    signal,
    approve: yes ? () => true : process.stdin.isTTY && process.stderr.isTTY ? prompt : undefined,
    onProgress({ server, tool, message, progress: done, total }) {
      progress.label = `${server}.${tool}: ${message ?? (total ? `${done} of ${total}` : done)}`;
    },
  };
}

async function confirm(message: string, signal: AbortSignal): Promise<boolean> {
  const { createInterface } = await import("node:readline");
  if (process.stdin.readableEnded) return false;
  // In raw mode readline would take Ctrl-C for itself, and neither the run nor the shell would see it.
  const lines = createInterface({
    input: process.stdin,
    output: process.stderr,
    terminal: false,
    signal,
  });
  note(message);
  // Ctrl-D closes the input, which is a no to this prompt and to any later one.
  const answer = await new Promise<string>((resolve) =>
    lines.once("close", () => resolve("")).question("[y/N] ", resolve),
  );
  lines.close();
  return /^y(es)?$/i.test(answer.trim());
}

export function noteAdvice({ learned, hints = [] }: Answer): void {
  for (const text of learned === undefined ? hints : [learned, ...hints]) note(text);
}
