import { learnResult, type ResultContext, settle } from "../learn/result.js";
import { questionOf } from "../learn/varying.js";
import { join } from "../model/join.js";
import { limitSize, Node, SPREAD } from "../model/node.js";
import { encode, type Shape } from "../model/shape.js";
import { describeDrift } from "../schema/drift.js";
import type { JsonSchema } from "../schema/json-schema.js";
import { toSchema } from "../schema/to-schema.js";
import type { Learned } from "./type-store.js";

const MAX_COMPARED_ARGUMENTS = 2000;

/** What is known of one tool's results. */
export class LearnedType {
  /** Goes up whenever the shape changes, which it can do while the schema stays the same. */
  revision = 0;
  private readonly root = new Node();
  private cached: JsonSchema | undefined;
  /** In memory only. */
  private lastArgs: string | undefined;

  get schema(): JsonSchema | undefined {
    if (this.revision > 0) this.cached ??= toSchema(this.root);
    return this.cached;
  }

  get shape(): Shape | undefined {
    return this.revision > 0 ? encode(this.root) : undefined;
  }

  get isSpread(): boolean {
    return (this.root.flags & SPREAD) !== 0;
  }

  learn(value: unknown, context: ResultContext = {}): Learned {
    const before = this.schema;
    const args = JSON.stringify(context.args)?.slice(0, MAX_COMPARED_ARGUMENTS);
    const question =
      args === undefined ? undefined : questionOf(context.args, args === this.lastArgs);
    this.lastArgs = args;
    const { changes, varies } = learnResult(this.root, value, context, question);
    const mark = varies && { varies };
    if (changes === 0 && before) return { schema: before, changed: false, drift: [], ...mark };
    limitSize(this.root);
    if (context.isExact) settle(this.root);
    this.revision++;
    const schema = toSchema(this.root);
    if (before && JSON.stringify(before) === JSON.stringify(schema)) {
      return { schema: before, changed: false, drift: [], ...mark };
    }
    this.cached = schema;
    const drift = before && !varies && !context.isSpread ? describeDrift(before, schema) : [];
    return { schema, changed: true, drift, ...mark };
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
