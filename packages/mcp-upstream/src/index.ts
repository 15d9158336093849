export { authorize, logout } from "./auth.js";
export { UpstreamError, type UpstreamErrorCode } from "./errors.js";
export type {
  AuthorizeOptions,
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
