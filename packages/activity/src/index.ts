export {
  type Activity,
  type ActivityFilter,
  type ActivityTotals,
  readActivity,
  type StoredRecord,
} from "./read.js";
export { recordSpans } from "./spans.js";
export { type ActivityLog, type ActivityLogOptions, openActivityLog } from "./write.js";
