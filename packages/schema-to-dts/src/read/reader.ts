import type { Type } from "../types/type.js";
import type { TypeTable } from "../types/type-table.js";

/**
 * How to read the schemas on which the specification and their authors disagree.
 * - `intended`: as authors mean them. `properties` without `type` describes an object.
 * - `literal`: by the specification. It also admits other types, and objects admit unlisted keys.
 * - `lenient`: for refusing values, so it admits what either reading does, and notes what a server
 *   may forgive.
 */
export type ReadMode = "intended" | "literal" | "lenient";

/** What the code for objects, arrays and references needs from the reader that calls it. */
export interface Reader {
  readonly table: TypeTable;
  readonly mode: ReadMode;
  readonly root: unknown;
  /** @param key The property that `schema` describes. */
  read(schema: unknown, key?: string): Type;
  /** Runs `read` one level deeper. Past the limits on depth and size, gives `omitted()` instead. */
  nested(read: () => Type): Type;
  /** `unknown`, with a note that something was left out. */
  omitted(): Type;
}
