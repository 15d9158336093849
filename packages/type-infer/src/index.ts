export { describeDrift } from "./drift.js";
export { inferSchema, mergeShapes, shapeOf, shapeToSchema } from "./infer.js";
export type { JsonSchema } from "./json-schema.js";
export type { Shape } from "./shape.js";
export { exportTypes, type ImportReport, importTypes, type SharedTool } from "./transfer.js";
export type { Learned, TypeKey, TypeStore } from "./type-store.js";
