import { typeOfValue } from "../answers/hints.js";
import { decode } from "../calls/decode.js";
import type { CallGroup } from "../types.js";
import type { Entry } from "./journal.js";
import type { CallRecord } from "./run.js";

const MAX_GROUPS = 30;
const MAX_ARGS_SHOWN = 5;
const MAX_REASONS_SHOWN = 3;
const MAX_QUOTED_CHARACTERS = 160;
const MAX_REFUSAL_CHARACTERS = 500;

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
        ...(result && { returns: typeOfValue(decode(result).value, 300) }),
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
export function describeCaught(caught: readonly CallRecord[], runId: string): string[] {
  return (["failed", "refused", "unknown"] as const).flatMap((outcome) => {
    const records = caught.filter((record) => record.outcome === outcome);
    if (records.length === 0) return [];
    const reasons = new Set(
      records.map(({ server, tool, error }) => {
        // A refusal is in our own words, and ends with what to do about it.
        const text = clip(
          error?.message ?? "",
          outcome === "refused" ? MAX_REFUSAL_CHARACTERS : undefined,
        );
        return `${server}.${tool}: ${text}`;
      }),
    );
    const calls = records.length === 1 ? "call" : "calls";
    const what = {
      failed: `failed ${calls}`,
      refused: `${calls} that it was not allowed to make (resume: "${runId}" keeps the others)`,
      unknown: `unanswered ${calls} that may have taken effect`,
    }[outcome];
    const shown = [...reasons].slice(0, MAX_REASONS_SHOWN).join("; ");
    const more = reasons.size > MAX_REASONS_SHOWN ? "; …" : "";
    return `The script went on after ${records.length} ${what}. ${shown}${more}`;
  });
}

/** Arguments that hold the time or a random id differ on each run, so a resumption writes twice. */
export function describeRewrites(
  earlier: readonly Entry[],
  records: readonly CallRecord[],
): string[] {
  if (earlier.length === 0) return [];
  const used = new Set(records.map(({ entry }) => entry));
  const unmatched = new Set(
    earlier.filter((entry) => !used.has(entry)).map(({ writer }) => writer),
  );
  const sent = records.filter(({ outcome }) => outcome === "finished" || outcome === "unknown");
  return [...new Set(sent.map(({ entry }) => entry?.writer))]
    .filter((writer) => unmatched.has(writer))
    .map(
      (writer) =>
        `${writer} was called with other arguments than in the resumed run, whose own call still stands. Check for a duplicate.`,
    );
}

function clip(text: string, length = MAX_QUOTED_CHARACTERS): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
