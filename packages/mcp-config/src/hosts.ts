export { hostEntry, type Launch, type Variable } from "./hosts/entry.js";
export { findHostConfigs, type Host, type HostConfig } from "./hosts/find.js";
export { type ImportedFile, type ImportResult, importServers } from "./hosts/import.js";
export { type InstallResult, installInHost } from "./hosts/install.js";
