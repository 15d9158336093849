import type { SandboxOutcome } from "@x/sandbox";

/** QuickJS counts columns in code points. */
export function withUtf16Columns(outcome: SandboxOutcome, code: string): SandboxOutcome {
  if (outcome.ok || !outcome.error.position) return outcome;
  const { line, column } = outcome.error.position;
  const before = [...(code.split("\n")[line - 1] ?? "")].slice(0, column - 1).join("");
  return { ...outcome, error: { ...outcome.error, position: { line, column: before.length + 1 } } };
}
