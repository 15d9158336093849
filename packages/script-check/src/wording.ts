import type { Family } from "@x/schema-to-dts/shapes";
import { isIdentifierName, nearestName } from "@x/sdk-names";

const MAX_QUOTED_LENGTH = 80;
const MAX_LISTED = 12;
/** Finding the nearest name takes time for each candidate. */
const MAX_CANDIDATES = 5000;

/** Text from a script or a schema, on one line and of bounded length. */
export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) {
    return Array.isArray(value) ? "an array" : "an object";
  }
  if (typeof value !== "string") return String(value);
  const isLong = value.length > MAX_QUOTED_LENGTH;
  return JSON.stringify(isLong ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value);
}

const isPlain = (name: string) => name.length <= MAX_QUOTED_LENGTH && isIdentifierName(name);

export const showName = (name: string): string => (isPlain(name) ? name : quote(name));

/** One step of a path, as a script would write it. */
export function step(key: string | number): string {
  return typeof key === "string" && isPlain(key) ? `.${key}` : `[${quote(key)}]`;
}

export function list<Item>(items: readonly Item[], show: (item: Item) => string): string {
  const shown = items.slice(0, MAX_LISTED).map(show).join(", ");
  return items.length > MAX_LISTED ? `${shown} and ${items.length - MAX_LISTED} more` : shown;
}

/** Such as "a string or an array". Null is left out. */
export function describeFamilies(families: readonly Family[]): string {
  const named = families.filter((family) => family !== "null");
  return named.map((family) => `${/^[ao]/.test(family) ? "an" : "a"} ${family}`).join(" or ");
}

export function nearest(name: string, candidates: readonly unknown[]): string | undefined {
  const names = candidates.slice(0, MAX_CANDIDATES).filter((item) => typeof item === "string");
  return nearestName(name, names);
}

/** The nearest of `names`, or else all of them after `lead`. */
export function suggest(name: string, names: readonly string[], lead: string): string {
  const near = nearest(name, names);
  if (near !== undefined) return `Did you mean ${showName(near)}?`;
  return `${lead}: ${list(names, showName) || "none"}.`;
}
