import type { Family, ObjectShape } from "@x/schema-to-dts/shapes";
import { describeFamilies, list, nearest, quote, showName, step, suggest } from "../wording.js";

export type Path = (string | number)[];

/** A way in which arguments differ from their schema. All but an undeclared key stop the call. */
export type Problem = { path: Path } & (
  | { kind: "type"; value: unknown; families: readonly Family[]; values: readonly unknown[] }
  | { kind: "missing"; keys: string[]; shape: ObjectShape }
  | { kind: "choice"; options: string[][] }
  | { kind: "undeclared"; shape: ObjectShape }
);

const MAX_COMPARED_KEYS = 50;

/** The undeclared key that was probably written in place of a missing one. */
export function misspeltKey(problem: Problem): string | undefined {
  if (problem.kind !== "missing") return undefined;
  const undeclared = problem.keys.filter((key) => !problem.shape.properties.has(key));
  return nearest(String(problem.path.at(-1)), undeclared.slice(0, MAX_COMPARED_KEYS));
}

export function describeProblem(problem: Problem): string {
  const where = `args${problem.path.map(step).join("")}`;
  const key = String(problem.path.at(-1));
  switch (problem.kind) {
    case "missing": {
      const typo = misspeltKey(problem);
      const hint =
        typo === undefined ? "" : ` Did you mean ${showName(key)} instead of ${showName(typo)}?`;
      return `${where} is required.${hint}`;
    }
    case "choice": {
      const options = new Set(problem.options.map((keys) => list(keys, showName)));
      return `${where} needs one of: ${list([...options], (keys) => `{${keys}}`)}.`;
    }
    case "undeclared": {
      const known = [...problem.shape.properties.keys()];
      const advice = suggest(key, known, "Known");
      return `${where} is not a known argument and may be ignored. ${advice}`;
    }
    case "type": {
      const { value, families, values } = problem;
      const choices = `${values.length > 1 ? "one of " : ""}${list(values, quote)}`;
      const allowed = [choices, describeFamilies(families)].filter(Boolean).join(" or ") || "null";
      const near = typeof value === "string" ? nearest(value, values) : undefined;
      const hint = near === undefined ? "" : ` Did you mean ${quote(near)}?`;
      return `${where} must be ${allowed}, not ${quote(value)}.${hint}`;
    }
  }
}
