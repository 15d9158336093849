import type { Tool } from "@x/schema-to-dts";
import {
  type Family,
  isObject,
  type ObjectShape,
  type Shape,
  ShapeReader,
  type Type,
} from "@x/schema-to-dts/shapes";
import { Budget } from "../budget.js";
import { describeProblem, type Path, type Problem } from "./problems.js";

/** Stands for a value that only running the script would tell. */
export const UNKNOWN_PART = Symbol("unknown part");
/** A key that marks an object which may have more keys than it shows. */
export const MORE_KEYS = Symbol("more keys");

const MAX_STEPS = 100_000;
const MAX_DEPTH = 64;
const MAX_MESSAGES = 5;
const MAX_COERCED_LENGTH = 64;
const BOOLEAN_TEXT = /^(?:true|false|yes|no|on|off|[tfyn01])$/i;

/** Why `tool` cannot take `args`, by path. Empty if it can, or might. Never throws. */
export function checkArguments(tool: Tool, args: unknown): string[] {
  try {
    return findProblems(tool, args, new Budget(MAX_STEPS), false)
      .slice(0, MAX_MESSAGES)
      .map(describeProblem);
  } catch {
    return [];
  }
}

/** Whether `value`, of any type, fits `schema` or might, by the same lenient rules. Never throws. */
export function fitsSchema(schema: Readonly<Record<string, unknown>>, value: unknown): boolean {
  try {
    return new Comparison(schema, new Budget(MAX_STEPS), false).run(value).length === 0;
  } catch {
    return true;
  }
}

export function findProblems(
  { inputSchema }: Tool,
  args: unknown,
  budget: Budget,
  withUndeclared: boolean,
): Problem[] {
  if (args === UNKNOWN_PART) return [];
  const value = args ?? {};
  if (!isObject(value))
    return [{ kind: "type", path: [], value, families: ["object"], values: [] }];
  if (!isObject(inputSchema)) return [];
  const problems = new Comparison(inputSchema, budget, withUndeclared).run(value);
  // Arguments are an object whatever the schema claims.
  return problems.filter(({ kind, path }) => path.length > 0 || kind === "choice");
}

/** The kind of `value`, and the other kinds that a lenient server can convert it to. */
function possibleFamilies(value: unknown): Family[] {
  if (typeof value === "boolean" || value === 0 || value === 1)
    return [familyOf(value), "string", "boolean"];
  if (typeof value === "number") return ["number", "string"];
  if (typeof value !== "string") return [familyOf(value)];
  const text = value.slice(0, MAX_COERCED_LENGTH).trim();
  const families: Family[] = ["string"];
  if (text.startsWith("[")) families.push("array");
  if (text.startsWith("{")) families.push("object");
  if (!Number.isNaN(Number(text))) families.push("number");
  if (BOOLEAN_TEXT.test(text)) families.push("boolean");
  return families;
}

function familyOf(value: unknown): Family {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : (typeof value as Family);
}

/** Compares one value with a schema, and collects the problems. */
class Comparison {
  readonly #problems: Problem[] = [];
  readonly #path: Path = [];
  readonly #reader: ShapeReader;
  readonly #budget: Budget;
  readonly #withUndeclared: boolean;

  constructor(schema: object, budget: Budget, withUndeclared: boolean) {
    this.#reader = ShapeReader.of(schema, "lenient", budget);
    this.#budget = budget;
    this.#withUndeclared = withUndeclared;
  }

  run(value: unknown): Problem[] {
    this.#check(value, this.#reader.root);
    return this.#problems;
  }

  #check(value: unknown, type: Type): void {
    if (value === UNKNOWN_PART || value === undefined || this.#path.length > MAX_DEPTH) return;
    const { families, values, objects, arrays } = this.#reader.shapeOf([type], this.#budget);
    this.#budget.spend(1 + objects.length + arrays.length + (values.length >> 4));
    const fits =
      possibleFamilies(value).some((family) => families.includes(family)) ||
      (typeof value !== "object" && values.some((listed) => String(listed) === String(value)));
    if (!fits)
      this.#problems.push({ kind: "type", path: [...this.#path], value, families, values });
    else if (Array.isArray(value))
      this.#checkAny(arrays, (array) => this.#checkItems(value, array));
    else if (isObject(value))
      this.#checkAny(objects, (one) => this.#checkKeys(value, one, objects));
  }

  /** Reports nothing if any of `alternatives` passes `check`. */
  #checkAny<Each>(alternatives: readonly Each[], check: (alternative: Each) => void): void {
    const start = this.#problems.length;
    const failures: Problem[][] = [];
    for (const alternative of alternatives) {
      check(alternative);
      if (alternatives.length === 1 || this.#problems.length === start) return;
      failures.push(this.#problems.splice(start));
    }
    if (failures.length === 0) return;
    for (const problem of closest(failures, this.#path)) this.#problems.push(problem);
  }

  #checkItems(items: unknown[], { prefix, rest }: Shape["arrays"][number]): void {
    // A long list of items that can be anything must not use up the budget.
    if (prefix.length === 0 && rest.kind === "keyword" && !rest.family) return;
    for (const [index, item] of items.entries()) this.#checkAt(index, item, prefix[index] ?? rest);
  }

  #checkKeys(
    object: Readonly<Record<string, unknown>>,
    shape: ObjectShape,
    alternatives: readonly ObjectShape[],
  ): void {
    const { properties, required, rest } = shape;
    const keys = Object.keys(object);
    this.#budget.spend(
      required.length + keys.length * (this.#withUndeclared ? alternatives.length : 1),
    );
    for (const key of MORE_KEYS in object ? [] : required) {
      if (Object.hasOwn(object, key) && object[key] !== undefined) continue;
      if (this.#hasDefault(properties.get(key))) continue;
      this.#problems.push({ kind: "missing", path: [...this.#path, key], keys, shape });
    }
    for (const key of keys) {
      const value = object[key];
      if (
        this.#withUndeclared &&
        !alternatives.some((one) => one.rest || one.properties.has(key))
      ) {
        this.#problems.push({ kind: "undeclared", path: [...this.#path, key], shape });
      }
      // Many servers take null for "not given".
      if (value === null) {
        this.#budget.spend(required.length >> 4);
        if (!required.includes(key) || this.#hasDefault(properties.get(key))) continue;
      }
      const type = properties.get(key) ?? rest;
      if (type) this.#checkAt(key, value, type);
    }
  }

  #hasDefault(type: Type | undefined): boolean {
    return type !== undefined && this.#reader.shapeOf([type], this.#budget).hasDefault;
  }

  #checkAt(key: string | number, value: unknown, type: Type): void {
    this.#path.push(key);
    this.#check(value, type);
    this.#path.pop();
  }
}

/**
 * Picks what to report when a value fits no alternative: the problems of the one that it comes
 * closest to. A tag is a key of fixed values, such as `kind: "move"`, that tells alternatives apart.
 */
function closest(failures: Problem[][], path: Path): Problem[] {
  const depth = path.length;
  const isWrongTag = (problem: Problem) =>
    problem.kind === "type" && problem.families.length === 0 && problem.path.length === depth + 1;
  const fatal = (problems: Problem[]) => problems.filter(({ kind }) => kind !== "undeclared");
  const meant = failures.filter((problems) => !problems.some(isWrongTag));
  const ranked = (meant.length > 0 ? meant : failures).toSorted(
    (a, b) => fatal(a).length - fatal(b).length,
  );
  const [best = []] = ranked;

  const tag = best.find(isWrongTag);
  if (tag?.kind === "type") {
    const values = failures
      .flat()
      .filter((problem) => isWrongTag(problem) && problem.path[depth] === tag.path[depth])
      .flatMap((problem) => (problem.kind === "type" && problem.values) || []);
    return [{ ...tag, values: [...new Set(values)] }];
  }

  const lacksOnly = (problem: Problem) =>
    problem.kind === "missing" && problem.path.length === depth + 1;
  if (!ranked.every((problems) => fatal(problems).length && fatal(problems).every(lacksOnly))) {
    return best;
  }
  const options = ranked.map((problems) => fatal(problems).map(({ path }) => String(path[depth])));
  if (new Set(options.map(String)).size === 1) return best;
  return [{ kind: "choice", path: [...path], options }];
}
