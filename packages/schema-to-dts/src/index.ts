export type { JsonSchema, Tool } from "./json-schema.js";
export type { Docs } from "./read/notes.js";
export { needsLearning, returnTypeOf, type ToolReturnType } from "./return-type.js";
export { type SchemaToDtsOptions, schemaToDts } from "./schema-to-dts.js";
export { type SchemaToTypeOptions, schemaToType } from "./schema-to-type.js";
export { type ToolsToDtsOptions, toolsToDts } from "./tools-to-dts.js";
