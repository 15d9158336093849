import { MAX_DEPTH, tooDeep } from "./errors.js";

export type Fields = Record<string, unknown>;

export const isContainer = (value: unknown): value is object =>
  typeof value === "object" && value !== null;

/** Assigning to `__proto__` would change the object's prototype instead of adding a key. */
export function setField(object: Fields, key: string, value: unknown): void {
  if (key !== "__proto__") object[key] = value;
  else
    Object.defineProperty(object, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}

/** A number, or its digits if it is an integer that a number would round. */
export function exactNumber(digits: string): number | string {
  const number = Number(digits);
  return digits.length < 16 || Number.isSafeInteger(number) || /[.eE]/.test(digits)
    ? number
    : digits;
}

export function checkDepth(value: unknown, depth = 1): void {
  if (!isContainer(value)) return;
  if (depth > MAX_DEPTH) throw tooDeep();
  for (const child of Array.isArray(value) ? value : Object.values(value))
    if (typeof child === "object") checkDepth(child, depth + 1);
}
