// The types of tool results, unfolded one step at a time.
import { type JsonSchema, returnTypeOf, type Tool, type ToolReturnType } from "@x/schema-to-dts";
import type { Pass } from "./pass.js";
import { isObject, SchemaReader } from "./schema-reader.js";
import { ANY_TYPE, ARRAY, isClosed, NULL, OBJECT, type Shape, STRING, typeBit } from "./shape.js";
import { type Callee, type Data, UNKNOWN, type Value } from "./values.js";
import { step } from "./wording.js";

const MAX_SHAPES = 256;
const MAX_PATH_LENGTH = 400;

const returnTypes = new WeakMap<Tool, { learned: JsonSchema | undefined; type: ToolReturnType }>();

export function resultOf(pass: Pass, callee: Callee): Value {
  const { server, tool, label } = callee;
  const learned = pass.catalog.learned(server, tool.name);
  let known = returnTypes.get(tool);
  if (!known || known.learned !== learned) {
    known = { learned, type: returnTypeOf(tool, learned) };
    returnTypes.set(tool, known);
  }
  const { schema, source } = known.type;
  if (!isObject(schema) || source === "unknown") return UNKNOWN;
  const reader = SchemaReader.of(schema);
  return dataOf(pass, { callee, reader, isLearned: source === "learned" }, [schema], `${label}()`);
}

/** A schema that lists properties and no type is meant as an object. */
function typesOf({ types, values, properties, items }: Shape): number {
  if (types !== ANY_TYPE) return types;
  if (values) return values.reduce((bits: number, value) => bits | typeBit(value), 0);
  if (properties.size > 0) return OBJECT;
  return items === undefined ? types : ARRAY;
}

function dataOf(pass: Pass, source: Data["source"], schemas: unknown[], path: string): Value {
  const shapes: Shape[] = [];
  let types = 0;
  for (const schema of schemas) {
    for (const shape of source.reader.shapesOf(schema, pass.budget)) {
      pass.budget.spend(1 + ((shape.values?.length ?? 0) >> 4));
      const own = typesOf(shape);
      if (own !== NULL) shapes.push(shape);
      types |= own;
    }
  }
  if (types === ANY_TYPE || shapes.length === 0) return UNKNOWN;
  if (shapes.length > MAX_SHAPES || path.length > MAX_PATH_LENGTH) return UNKNOWN;
  return { kind: "data", shapes, types: types & ~NULL, path, source };
}

/** The part that `pick` finds in each alternative of the given type; undefined if there is none. */
function part(
  pass: Pass,
  data: Data,
  type: number,
  path: string,
  pick: (shape: Shape) => unknown[],
): Value | undefined {
  const schemas: unknown[] = [];
  for (const shape of data.shapes) {
    if (!(typesOf(shape) & type)) continue;
    for (const schema of pick(shape)) schemas.push(schema);
  }
  pass.budget.spend(data.shapes.length);
  return schemas.length > 0 ? dataOf(pass, data.source, schemas, path) : undefined;
}

const otherKeys = (shape: Shape) => (isClosed(shape) ? [] : [shape.rest]);

export function dataField(pass: Pass, data: Data, name: string): Value | undefined {
  return part(pass, data, OBJECT, data.path + step(name), (shape) =>
    shape.properties.has(name) ? [shape.properties.get(name)] : otherKeys(shape),
  );
}

/** Any of an object's values. */
export function dataValues(pass: Pass, data: Data): Value | undefined {
  return part(pass, data, OBJECT, `${data.path}[*]`, (shape) => [
    ...shape.properties.values(),
    ...otherKeys(shape),
  ]);
}

export function dataElement(pass: Pass, data: Data, index?: number): Value | undefined {
  const isTuple = index !== undefined && data.shapes.some(({ prefix }) => prefix.length > 0);
  return part(pass, data, ARRAY, `${data.path}[${isTuple ? index : ""}]`, ({ prefix, items }) => {
    if (isTuple) return [prefix[index] ?? items];
    return items === false ? [...prefix] : [...prefix, items];
  });
}

export function dataContent(pass: Pass, data: Data): Value | undefined {
  return part(pass, data, STRING, `JSON.parse(${data.path})`, ({ content }) => [content]);
}

/** The only values that `data` can have, if they are listed. */
export function dataChoices(data: Data): unknown[] | undefined {
  if (!data.shapes.every(({ values }) => values)) return undefined;
  return [...new Set(data.shapes.flatMap(({ values }) => values ?? []))];
}

export function dataKeys(data: Data): string[] {
  return [...new Set(data.shapes.flatMap(({ properties }) => [...properties.keys()]))];
}
