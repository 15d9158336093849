export { inferSchema, mergeShapes, shapeOf, shapeToSchema } from "./infer.js";
export type { ResultContext } from "./learn/result.js";
export type { Shape } from "./model/shape.js";
export { describeDrift } from "./schema/drift.js";
export type { JsonSchema } from "./schema/json-schema.js";
export { createMemoryTypeStore } from "./stores/create.js";
export { exportTypes, type ImportReport, importTypes, type SharedTool } from "./stores/transfer.js";
export type { Learned, TypeKey, TypeStore } from "./stores/type-store.js";
