import { estimateTokens } from "./estimate.js";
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
