export { connectionFrom, type SdkClient } from "./sdk-client.js";
export { fetchTools, repairTool, ToolListError } from "./tool-list.js";
export type {
  CallFailure,
  CallOptions,
  Connection,
  ElicitHandler,
  ElicitRequest,
  ElicitResult,
  Progress,
  RawResult,
  Tool,
} from "./types.js";
