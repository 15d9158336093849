import type { JsonSchema } from "./json-schema.js";
import type { Shape } from "./shape.js";

export interface TypeKey {
  server: string;
  tool: string;
  /** Changes with the server's identity and the tool's definition, so stale types are not used. */
  fingerprint: string;
}

export interface Learned {
  schema: JsonSchema;
  /** Whether the schema differs from the one before this result. */
  changed: boolean;
  /** How the result contradicted that schema, as a few lines by path. */
  drift: string[];
}

/** What has been learned about each tool. Schemas are shared between callers: do not change them. */
export interface TypeStore {
  schema(key: TypeKey): JsonSchema | undefined;
  /** Learns from one successful result. Saving happens in the background. */
  learn(key: TypeKey, value: unknown): Learned;
  shape(key: TypeKey): Shape | undefined;
  /** Adds a shape learned elsewhere. Returns whether it held anything new. */
  merge(key: TypeKey, shape: Shape): boolean;
  /** Resolves once all that was learned is saved. If it rejects, learning goes on in memory. */
  flush(): Promise<void>;
}
