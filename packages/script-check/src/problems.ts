import { describeTypes, NULL, type Shape } from "./shape.js";
import { list, nearest, quote, showName, step, suggest } from "./wording.js";

export type Path = (string | number)[];

/** A way in which arguments differ from their schema. Only a stray key lets the call go ahead. */
export type Problem = { path: Path } & (
  | { kind: "type"; value: unknown; types: number; shapes?: readonly Shape[] }
  | { kind: "missing"; keys: string[]; shape: Shape }
  | { kind: "choice"; options: string[][] }
  | { kind: "stray"; shape: Shape }
);

const MAX_COMPARED_KEYS = 50;

/** The undeclared key that was probably written in place of a missing one. */
export function misspeltKey(problem: Problem): string | undefined {
  if (problem.kind !== "missing") return undefined;
  const strays = problem.keys.filter((key) => !problem.shape.properties.has(key));
  return nearest(String(problem.path.at(-1)), strays.slice(0, MAX_COMPARED_KEYS));
}

export function describeProblem(problem: Problem): string {
  const where = `args${problem.path.map(step).join("")}`;
  switch (problem.kind) {
    case "missing": {
      const written = misspeltKey(problem);
      const key = showName(String(problem.path.at(-1)));
      const hint =
        written === undefined ? "" : ` Did you mean ${key} instead of ${showName(written)}?`;
      return `${where} is required.${hint}`;
    }
    case "choice": {
      const options = new Set(problem.options.map((keys) => list(keys, showName)));
      return `${where} needs one of: ${list([...options], (keys) => `{${keys}}`)}.`;
    }
    case "stray": {
      const advice = suggest(
        String(problem.path.at(-1)),
        [...problem.shape.properties.keys()],
        "Known",
      );
      return `${where} is not a known argument and may be ignored. ${advice}`;
    }
    case "type": {
      const { value, types, shapes = [] } = problem;
      const values = [...new Set(shapes.flatMap((shape) => shape.values ?? []))];
      const choices = `${values.length > 1 ? "one of " : ""}${list(values, quote)}`;
      const allowed =
        [choices, describeTypes(types & ~NULL)].filter(Boolean).join(" or ") || "null";
      const near = typeof value === "string" ? nearest(value, values) : undefined;
      const hint = near === undefined ? "" : ` Did you mean ${quote(near)}?`;
      return `${where} must be ${allowed}, not ${quote(value)}.${hint}`;
    }
  }
}
