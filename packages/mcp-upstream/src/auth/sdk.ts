// The parts of the SDK that a running session may need. Import this lazily: the SDK is slow to load.
export {
  computeScopeUnion,
  extractWWWAuthenticateParams,
  OAuthError,
  refreshAuthorization,
} from "@modelcontextprotocol/client";
