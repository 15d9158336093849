export type { Cut } from "./fit/cut.js";
export { type FitOptions, type FitResult, fit } from "./fit/fit.js";
export { estimateTokens } from "./tokens/estimate.js";
export { type TrimOptions, type TrimResult, trim } from "./trim/trim.js";
