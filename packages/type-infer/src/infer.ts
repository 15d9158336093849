import { observe } from "./learn/observe.js";
import { join } from "./model/join.js";
import { limitSize, MAX_NODES, Node } from "./model/node.js";
import { decode, encode, type Shape } from "./model/shape.js";
import type { JsonSchema } from "./schema/json-schema.js";
import { toSchema } from "./schema/to-schema.js";

function nodeOf(samples: readonly unknown[]): Node {
  const root = new Node();
  if (observe(root, samples) >= MAX_NODES) limitSize(root);
  return root;
}

/** A JSON Schema that every sample fits. Samples are JSON values, as `JSON.parse` gives them. */
export function inferSchema(samples: readonly unknown[]): JsonSchema {
  if (!Array.isArray(samples)) {
    throw new TypeError("inferSchema takes an array of samples. For one value, pass [value].");
  }
  return toSchema(nodeOf(samples));
}

/** What one JSON value teaches. */
export function shapeOf(value: unknown): Shape {
  return encode(nodeOf([value]));
}

/** What both shapes teach. Order, grouping and repetition make no difference. */
export function mergeShapes(a: Shape, b: Shape): Shape {
  const root = join(decode(a), decode(b));
  limitSize(root);
  return encode(root);
}

export function shapeToSchema(shape: Shape): JsonSchema {
  return toSchema(decode(shape));
}
