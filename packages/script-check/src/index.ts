export { analyzeScript } from "./analyze.js";
export { checkArguments, fitsSchema } from "./arguments/check.js";
export { mapArguments, type Slot } from "./arguments/map-arguments.js";
export type { CheckCatalog, Finding, ScriptAnalysis } from "./types.js";
