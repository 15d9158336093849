import { type Context, marker, markerTokens, replaceWhole, type Slot } from "./cut.js";
import { MAX_CHARS_PER_TOKEN, scan } from "./estimate.js";

export function shrinkString(text: string, slot: Slot, context: Context): string {
  const room = slot.budget - markerTokens(text.length, "characters");
  if (room < 1) return replaceWhole(text.length, "characters", slot, context);
  const head = text.slice(0, Math.min(text.length - 1, room * MAX_CHARS_PER_TOKEN));
  const escaped = JSON.stringify(head).slice(1, -1);
  const fitting = escaped.slice(0, scan(escaped, room).length);
  // Each escape stands for one character; one that the limit cut in two stands for none.
  let kept = fitting.replace(/\\(?:u[\da-f]{4}|[^u]|(u.{0,3}$|$))/g, (_, partial) =>
    partial === undefined ? "x" : "",
  ).length;
  if ((text.codePointAt(kept - 1) ?? 0) > 0xffff) kept--;
  const omitted = text.length - kept;
  context.cut.push({ path: slot.path, unit: "characters", kept, omitted });
  return text.slice(0, kept) + marker(omitted, "characters");
}
