export { analyzeScript } from "./analyze.js";
export { checkArguments, fitsSchema } from "./arguments.js";
export type { CheckCatalog, Finding, ScriptAnalysis } from "./types.js";
