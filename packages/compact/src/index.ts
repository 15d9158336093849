export type { Cut } from "./cut.js";
export { estimateTokens } from "./estimate.js";
export { type FitOptions, type FitResult, fit } from "./fit.js";
export { type TrimOptions, type TrimResult, trim } from "./trim.js";
