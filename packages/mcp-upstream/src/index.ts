export { UpstreamError, type UpstreamErrorCode } from "./errors.js";
export type {
  CallOptions,
  ElicitHandler,
  ElicitRequest,
  ElicitResult,
  Progress,
  RawResult,
  RemoteSpec,
  ServerSpec,
  StdioSpec,
  Tool,
  Upstream,
  UpstreamOptions,
  UpstreamStatus,
} from "./types.js";
export { createUpstream } from "./upstream.js";
