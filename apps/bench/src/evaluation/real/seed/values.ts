import type { Draws } from "../../seed/draw.js";

export const pad = (number: number, digits: number): string => String(number).padStart(digits, "0");
export const money = (cents: number): string => (cents / 100).toFixed(2);

/** Nineteen digits, which a double cannot hold. They rise with `index`. */
export const longId = (draw: Draws, index: number): string =>
  `18${pad(40_000 + index * 7, 8)}${pad(draw.between("id", 0, 999_999_999), 9)}`;
