export { serverEntrySchema } from "./entry-schema.js";
export { ConfigError } from "./errors.js";
export { loadConfig } from "./load.js";
export type {
  ConfiguredServer,
  LoadedConfig,
  ServerSpec,
  SkippedServer,
  Surroundings,
} from "./types.js";
