import type { CallRecord } from "./gate.js";
import { typeOfValue } from "./result-hints.js";
import type { CallGroup } from "./types.js";
import { unwrap } from "./unwrap.js";

const MAX_GROUPS = 30;
const MAX_ARGS_SHOWN = 5;
const MAX_REASONS_SHOWN = 3;
const MAX_QUOTED_CHARACTERS = 160;

/** What a failed run had done, with what a repair needs first: unknown outcomes, then writes. */
export function groupCalls(records: readonly CallRecord[]): CallGroup[] {
  const groups = new Map<string, CallGroup>();
  for (const record of records) {
    if (record.outcome === "refused") continue;
    const outcome = record.outcome === "replayed" ? "finished" : record.outcome;
    const tool = `${record.server}.${record.tool}`;
    let group = groups.get(`${outcome} ${tool}`);
    if (!group) {
      const result = record.entry?.result;
      group = {
        tool,
        outcome,
        count: 0,
        ...(result && { returns: typeOfValue(unwrap(result).value, 300) }),
      };
      groups.set(`${outcome} ${tool}`, group);
    }
    if (group.count++ < MAX_ARGS_SHOWN && !record.isReadOnly) {
      group.args = [...(group.args ?? []), clip(JSON.stringify(record.args))];
    }
  }
  const urgency = (group: CallGroup) =>
    Number(group.outcome === "unknown") * 2 + Number(group.args !== undefined);
  const all = [...groups.values()];
  return all.length <= MAX_GROUPS
    ? all
    : all.sort((a, b) => urgency(b) - urgency(a)).slice(0, MAX_GROUPS);
}

export function countByTool(
  records: readonly CallRecord[],
  outcome: CallRecord["outcome"],
): Record<string, number> | undefined {
  const counts = new Map<string, number>();
  for (const record of records) {
    const tool = `${record.server}.${record.tool}`;
    if (record.outcome === outcome) counts.set(tool, (counts.get(tool) ?? 0) + 1);
  }
  return counts.size > 0 ? Object.fromEntries(counts) : undefined;
}

/** For a script that caught its failures, and so may have taken one for an answer. */
export function describeFailures(failed: readonly CallRecord[]): string {
  const reasons = [
    ...new Set(
      failed.map(({ server, tool, reason }) => `${server}.${tool}: ${clip(reason ?? "")}`),
    ),
  ];
  const more = reasons.length > MAX_REASONS_SHOWN ? "; …" : "";
  return `The script went on after ${failed.length} failed call${failed.length === 1 ? "" : "s"}. ${reasons.slice(0, MAX_REASONS_SHOWN).join("; ")}${more}`;
}

function clip(text: string): string {
  return text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}…` : text;
}
