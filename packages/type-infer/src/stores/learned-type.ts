import { observe } from "../learn/observe.js";
import { join } from "../model/join.js";
import { limitSize, Node } from "../model/node.js";
import { encode, type Shape } from "../model/shape.js";
import { describeDrift } from "../schema/drift.js";
import type { JsonSchema } from "../schema/json-schema.js";
import { toSchema } from "../schema/to-schema.js";
import type { Learned } from "./type-store.js";

/** What is known of one tool's results. */
export class LearnedType {
  /** Goes up whenever the shape changes, which it can do while the schema stays the same. */
  revision = 0;
  private readonly root = new Node();
  private cached: JsonSchema | undefined;

  get schema(): JsonSchema | undefined {
    if (this.revision > 0) this.cached ??= toSchema(this.root);
    return this.cached;
  }

  get shape(): Shape | undefined {
    return this.revision > 0 ? encode(this.root) : undefined;
  }

  learn(value: unknown): Learned {
    const before = this.schema;
    if (observe(this.root, [value]) === 0 && before)
      return { schema: before, changed: false, drift: [] };
    limitSize(this.root);
    this.revision++;
    const schema = toSchema(this.root);
    if (before && JSON.stringify(before) === JSON.stringify(schema)) {
      return { schema: before, changed: false, drift: [] };
    }
    this.cached = schema;
    return { schema, changed: true, drift: before ? describeDrift(before, schema) : [] };
  }

  /** Returns whether `other` held anything new. */
  merge(other: Node): boolean {
    const before = JSON.stringify(this.shape);
    limitSize(join(this.root, other));
    this.cached = undefined;
    if (before === JSON.stringify(encode(this.root))) return false;
    this.revision++;
    return true;
  }
}
