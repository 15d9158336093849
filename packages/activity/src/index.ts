export {
  type Activity,
  type ActivityFilter,
  type ActivityReader,
  type ActivityTotals,
  followActivity,
  readActivity,
  type StoredRecord,
} from "./read.js";
export { recordSpans } from "./spans.js";
export { type ActivityLog, type ActivityLogOptions, openActivityLog } from "./write.js";
