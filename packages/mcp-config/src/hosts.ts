export { hostEntry, type Launch, type Variable } from "./host-entry.js";
export { findHostConfigs, type Host, type HostConfig } from "./host-locations.js";
export { type ImportedFile, type ImportResult, importServers } from "./import.js";
export { type InstallResult, installInHost } from "./install.js";
