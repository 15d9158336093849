import { getLineInfo, type Node } from "acorn";
import type { Finding } from "../types.js";
import type { Callee } from "../values/value.js";

const MAX_FINDINGS = 6;

/** A finding before it has a line and a column. The message is only worded if it is shown. */
export interface Draft {
  isCertain: boolean;
  node: Node;
  about: Partial<Callee>;
  cause?: Pick<Finding, "fault" | "name">;
  message(): string;
  meant?(): Callee[];
}

export function toFindings(code: string, drafts: Draft[]): Finding[] {
  drafts.sort((a, b) => Number(b.isCertain) - Number(a.isCertain) || a.node.start - b.node.start);
  const findings = new Map<string, Finding>();
  for (const draft of drafts.slice(0, MAX_FINDINGS * 4)) {
    const { isCertain, node, about } = draft;
    const message = draft.message();
    if (findings.has(message)) continue;
    const meant = draft.meant?.().map(({ server, tool }) => ({ server, tool: tool.name })) ?? [];
    const { line, column } = getLineInfo(code, node.start);
    findings.set(message, {
      certainty: isCertain ? "certain" : "likely",
      message,
      line,
      column: column + 1,
      ...(isCertain && draft.cause),
      ...(about.server !== undefined && { server: about.server }),
      ...(about.tool && { tool: about.tool.name }),
      ...(meant.length > 0 && { meant }),
    });
    if (findings.size === MAX_FINDINGS) break;
  }
  return [...findings.values()];
}
