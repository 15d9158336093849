export { estimateTokens } from "./estimate.js";
export { type FitOptions, type FitResult, fit } from "./fit.js";
export type { Cut } from "./shrink.js";
export { type TrimOptions, type TrimResult, trim } from "./trim.js";
