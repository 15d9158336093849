// The types of tool results, opened one field or element at a time as the script reads them.
import { type JsonSchema, returnTypeOf, type Tool, type ToolReturnType } from "@x/schema-to-dts";
import { FAMILIES, isObject, ShapeReader, type Type } from "@x/schema-to-dts/shapes";
import type { Budget } from "../budget.js";
import type { CheckCatalog } from "../types.js";
import { quote, step } from "../wording.js";
import { type Callee, type Data, UNKNOWN, type Value } from "./value.js";

const MAX_PATH_LENGTH = 400;

const returnTypes = new WeakMap<Tool, { learned: JsonSchema | undefined; type: ToolReturnType }>();

export function resultOf(callee: Callee, catalog: CheckCatalog, budget: Budget): Value {
  const { server, tool, label } = callee;
  const learned = catalog.learned(server, tool.name);
  let known = returnTypes.get(tool);
  if (!known || known.learned !== learned) {
    known = { learned, type: returnTypeOf(tool, learned) };
    returnTypes.set(tool, known);
  }
  const { schema, source } = known.type;
  if (!isObject(schema) || source === "unknown") return UNKNOWN;
  const reader = ShapeReader.of(schema, "intended", budget);
  const origin = { callee, reader, budget, isLearned: source === "learned" };
  return dataOf(origin, [reader.root], `${label}()`) ?? UNKNOWN;
}

export function storedValueOf(
  name: string,
  catalog: CheckCatalog,
  budget: Budget,
): Value | undefined {
  const schema = catalog.stored?.(name);
  if (!isObject(schema)) return undefined;
  const reader = ShapeReader.of(schema, "intended", budget);
  return dataOf({ reader, budget, isLearned: true }, [reader.root], `load(${quote(name)})`);
}

/** A part of a result that has one of `types`, or undefined if there are none. */
function dataOf(source: Data["source"], types: Type[], path: string): Value | undefined {
  if (types.length === 0) return undefined;
  const shape = source.reader.shapeOf(types, source.budget);
  source.budget.spend(types.length + shape.objects.length + (shape.values.length >> 4));
  if (shape.families.length === FAMILIES.length || path.length > MAX_PATH_LENGTH) return UNKNOWN;
  const kinds = new Set<string>([...shape.families, ...shape.values.map((value) => typeof value)]);
  const families = FAMILIES.filter((family) => family !== "null" && kinds.has(family));
  return families.length > 0 ? { kind: "data", shape, families, path, source } : UNKNOWN;
}

export function dataField({ source, shape, path }: Data, name: string): Value | undefined {
  const types = shape.objects.flatMap(({ properties, rest }) => properties.get(name) ?? rest ?? []);
  return dataOf(source, types, path + step(name));
}

/** Any of an object's values. */
export function dataValues({ source, shape, path }: Data): Value | undefined {
  const types = shape.objects.flatMap(({ properties, rest }) =>
    [...properties.values()].concat(rest ?? []),
  );
  return dataOf(source, types, `${path}[*]`);
}

export function dataElement({ source, shape, path }: Data, index?: number): Value | undefined {
  const isTuple = index !== undefined && shape.arrays.some(({ prefix }) => prefix.length > 0);
  const types = shape.arrays.flatMap(({ prefix, rest }) =>
    isTuple ? (prefix[index] ?? rest) : [...prefix, rest],
  );
  return dataOf(source, types, `${path}[${isTuple ? index : ""}]`);
}

/** What `call`, such as `parse.csv`, gets out of a string. */
export function dataContent({ source, shape, path }: Data, call = "JSON.parse"): Value | undefined {
  const fits = (reader = "") =>
    reader === call || (reader === "JSON.parse" && call === "parse.json");
  const types = shape.contents.filter((_, index) => fits(shape.readers[index]));
  return dataOf(source, types, `${call}(${path})`);
}

/** Whether `data` is always a string that spells a number. */
export function isNumericText({ families, shape }: Data): boolean {
  const { contents } = shape;
  return (
    families.join() === "string" &&
    contents.length > 0 &&
    contents.every(({ family }) => family === "number")
  );
}

/** The call that gets data out of a text, if it is known to hold any. */
export function readerOf(data: Data): string | undefined {
  return data.families.join() === "string" && !isNumericText(data)
    ? data.shape.readers[0]
    : undefined;
}

/** The only values that `data` can have, if they are listed. */
export function dataChoices({ shape }: Data): readonly unknown[] | undefined {
  return shape.families.every((family) => family === "null") ? shape.values : undefined;
}

export function dataKeys({ shape }: Data): string[] {
  return [...new Set(shape.objects.flatMap(({ properties }) => [...properties.keys()]))];
}
