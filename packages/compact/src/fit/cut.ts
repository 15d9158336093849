import { estimateTokens, MAX_CHARS_PER_TOKEN, scan } from "../tokens/estimate.js";
import type { Measurer } from "./measure.js";

export interface Cut {
  /** A JavaScript accessor in which `$` is the whole value: `$.rows[0]["full text"]`. */
  path: string;
  /** Characters are UTF-16 units, so `slice(kept)` gives the rest of a string as of an array. */
  unit: "items" | "keys" | "characters";
  kept: number;
  omitted: number;
}

export interface Context {
  measurer: Measurer;
  cut: Cut[];
}

/** Where a value is, and the tokens that it may take. */
export interface Slot {
  path: string;
  depth: number;
  budget: number;
}

export const ELLIPSIS = "…";

export const marker = (omitted: number, unit: Cut["unit"]) => `${ELLIPSIS}[${omitted} ${unit} cut]`;
export const markerTokens = (total: number, unit: Cut["unit"]) =>
  estimateTokens(JSON.stringify(marker(total, unit)));

/** For a value with no room for any of its content. */
export function replaceWhole(
  total: number,
  unit: Cut["unit"],
  slot: Slot,
  context: Context,
): string {
  context.cut.push({ path: slot.path, unit, kept: 0, omitted: total });
  return markerTokens(total, unit) <= slot.budget ? marker(total, unit) : ELLIPSIS;
}

export function accessor(key: string | number): string {
  return typeof key === "string" && /^[A-Za-z_$][\w$]*$/.test(key)
    ? `.${key}`
    : `[${JSON.stringify(key)}]`;
}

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
