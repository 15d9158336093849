export { createTranspiler } from "./swc.js";
export type {
  Language,
  Position,
  TranspileError,
  TranspileOptions,
  TranspileResult,
  Transpiler,
} from "./types.js";
export { LANGUAGES } from "./types.js";
