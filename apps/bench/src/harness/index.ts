export { corpusFolder } from "./corpus.js";
export { loadOptionalPeer, loadPeer } from "./peers.js";
export { formatMs, formatRatio, printTable, printTarget } from "./report.js";
export { percentile, type Timing, timeSideBySide } from "./timing.js";
export { countTokens } from "./tokens.js";
