import type { Tool } from "@x/schema-to-dts";
import { Budget } from "./budget.js";
import { describeProblem, type Path, type Problem } from "./problems.js";
import { isObject, SchemaReader } from "./schema-reader.js";
import { ARRAY, BOOLEAN, isClosed, NUMBER, OBJECT, type Shape, STRING, typeBit } from "./shape.js";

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
    const comparison = new Comparison(SchemaReader.of(schema), new Budget(MAX_STEPS), false);
    comparison.check(value, schema);
    return comparison.problems.length === 0;
  } catch {
    return true;
  }
}

export function findProblems(
  { inputSchema }: Tool,
  args: unknown,
  budget: Budget,
  withStrayKeys: boolean,
): Problem[] {
  if (args === UNKNOWN_PART) return [];
  const value = args ?? {};
  if (!isObject(value)) return [{ kind: "type", path: [], value, types: OBJECT }];
  if (!isObject(inputSchema)) return [];
  const comparison = new Comparison(SchemaReader.of(inputSchema), budget, withStrayKeys);
  comparison.check(value, inputSchema);
  // Arguments are an object whatever the schema claims.
  return comparison.problems.filter(({ kind, path }) => path.length > 0 || kind === "choice");
}

/** The types that a lenient server can make of `value`. */
function coercibleTypes(value: unknown): number {
  if (typeof value === "number") return STRING | (value === 0 || value === 1 ? BOOLEAN : 0);
  if (typeof value === "boolean") return STRING;
  if (typeof value !== "string") return 0;
  const text = value.slice(0, MAX_COERCED_LENGTH).trim();
  if (text.startsWith("[")) return ARRAY;
  if (text.startsWith("{")) return OBJECT;
  return (Number.isNaN(Number(text)) ? 0 : NUMBER) | (BOOLEAN_TEXT.test(text) ? BOOLEAN : 0);
}

const isScalar = (value: unknown) => typeof value !== "object" || value === null;

function isAmong(value: unknown, values: readonly unknown[]): boolean {
  if (!isScalar(value)) return !values.every(isScalar);
  if (values.includes(value)) return true;
  return values.some((allowed) => isScalar(allowed) && String(allowed) === String(value));
}

class Comparison {
  readonly problems: Problem[] = [];
  readonly #path: Path = [];
  readonly #reader: SchemaReader;
  readonly #budget: Budget;
  readonly #withStrayKeys: boolean;

  constructor(reader: SchemaReader, budget: Budget, withStrayKeys: boolean) {
    this.#reader = reader;
    this.#budget = budget;
    this.#withStrayKeys = withStrayKeys;
  }

  check(value: unknown, schema: unknown): void {
    if (value === UNKNOWN_PART || value === undefined || this.#path.length > MAX_DEPTH) return;
    const shapes = this.#reader.shapesOf(schema, this.#budget);
    this.#budget.spend(shapes.length);
    const bit = typeBit(value);
    const fitting = shapes.filter(({ types, values }) => {
      if (!values) return types & bit || types & coercibleTypes(value);
      this.#budget.spend(values.length >> 4);
      // Some schemas list the values of an array's elements on the array itself.
      return isAmong(value, values) || (types === ARRAY && bit === ARRAY);
    });
    if (fitting.length === 0) this.#refuse(value, shapes);
    else if (!isScalar(value)) this.#checkAlternatives(value, fitting);
  }

  #refuse(value: unknown, shapes: readonly Shape[]): void {
    let types = 0;
    for (const shape of shapes) types |= shape.values ? 0 : shape.types;
    this.problems.push({ kind: "type", path: [...this.#path], value, types, shapes });
  }

  #checkAlternatives(value: unknown, shapes: Shape[]): void {
    const start = this.problems.length;
    const failures: Problem[][] = [];
    for (const shape of shapes) {
      if (Array.isArray(value)) this.#checkItems(value, shape);
      else if (isObject(value)) this.#checkKeys(value, shape, shapes);
      if (shapes.length === 1 || this.problems.length === start) return;
      failures.push(this.problems.splice(start));
    }
    for (const problem of closest(failures, this.#path)) this.problems.push(problem);
  }

  #checkItems(items: unknown[], { prefix, items: rest }: Shape): void {
    if (rest === undefined && prefix.length === 0) return;
    for (const [index, item] of items.entries()) this.#checkAt(index, item, prefix[index] ?? rest);
  }

  #checkKeys(object: Readonly<Record<string, unknown>>, shape: Shape, rivals: Shape[]): void {
    const { properties, required, rest } = shape;
    const keys = Object.keys(object);
    this.#budget.spend(required.length + keys.length * (this.#withStrayKeys ? rivals.length : 1));
    for (const key of MORE_KEYS in object ? [] : required) {
      if (Object.hasOwn(object, key) && object[key] !== undefined) continue;
      if (this.#mayBeLeftOut(key, shape)) continue;
      this.problems.push({ kind: "missing", path: [...this.#path, key], keys, shape });
    }
    for (const key of keys) {
      const value = object[key];
      const schema = properties.get(key);
      if (schema === undefined && this.#withStrayKeys && this.#isStray(key, rivals)) {
        this.problems.push({ kind: "stray", path: [...this.#path, key], shape });
      }
      // Many servers take null for "not given".
      if (value === null) {
        this.#budget.spend(required.length >> 4);
        if (!required.includes(key) || this.#mayBeLeftOut(key, shape)) continue;
      }
      this.#checkAt(key, value, schema ?? rest);
    }
  }

  #isStray(key: string, shapes: Shape[]): boolean {
    const takesNothing = (shape: Shape) =>
      this.#path.length === 0 && shape.otherKeys === "unstated" && this.#reader.root.properties;
    return shapes.every(
      (shape) => !shape.properties.has(key) && (isClosed(shape) || takesNothing(shape)),
    );
  }

  #mayBeLeftOut(key: string, { properties, otherKeys }: Shape): boolean {
    const schema = properties.get(key);
    // A required key that is missing from the declared ones is usually a left-over.
    if (schema === undefined) return properties.size > 0 || otherKeys !== "unstated";
    if (schema === true) return false;
    return this.#reader.shapesOf(schema, this.#budget).some(({ hasDefault }) => hasDefault);
  }

  #checkAt(key: string | number, value: unknown, schema: unknown): void {
    this.#path.push(key);
    this.check(value, schema);
    this.#path.pop();
  }
}

/** Of the problems under each alternative, those of the one that was evidently meant. */
function closest(failures: Problem[][], path: Path): Problem[] {
  const depth = path.length;
  const isWrongTag = (problem: Problem) =>
    problem.kind === "type" && problem.types === 0 && problem.path.length === depth + 1;
  const fatal = (problems: Problem[]) => problems.filter(({ kind }) => kind !== "stray");
  const meant = failures.filter((problems) => !problems.some(isWrongTag));
  const ranked = (meant.length > 0 ? meant : failures).toSorted(
    (a, b) => fatal(a).length - fatal(b).length,
  );
  const [best = []] = ranked;

  const tag = best.find(isWrongTag);
  if (tag?.kind === "type") {
    const shapes = failures
      .flat()
      .filter((problem) => isWrongTag(problem) && problem.path[depth] === tag.path[depth])
      .flatMap((problem) => (problem.kind === "type" && problem.shapes) || []);
    return [{ ...tag, shapes }];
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
