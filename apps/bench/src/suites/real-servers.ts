import { printReport } from "../evaluation/real/report.js";
import { REAL_TRANSCRIPTS } from "../evaluation/real/transcript.js";

export const run = (): void => printReport(REAL_TRANSCRIPTS);
