export { ConfigError } from "./errors.js";
export { loadConfig } from "./load.js";
export { serverEntrySchema } from "./servers/schema.js";
export type {
  ConfiguredServer,
  LoadedConfig,
  ServerSpec,
  SkippedServer,
  Surroundings,
} from "./types.js";
