import type { AnyNode, Function as FunctionNode } from "acorn";
import type { Budget } from "../budget.js";
import { ResultWarnings } from "../findings/result-warnings.js";
import { SdkUses } from "../findings/sdk-uses.js";
import type { CheckCatalog } from "../types.js";
import { has, join, membersOf } from "../values/operations.js";
import {
  type Closure,
  EXTERNAL,
  type Failure,
  NOTHING,
  type Scope,
  UNKNOWN,
  type Value,
} from "../values/value.js";

const MAX_DEPTH = 300;

/** A program, or the block of a function or of a class's `static`. */
export type Body = AnyNode & { body: AnyNode[] };

/** The recursive steps of the walk. Its files call them through `Pass`, and so form no circle. */
export interface Evaluator {
  evaluate(pass: Pass, node: AnyNode, scope: Scope): Value;
  executeBody(pass: Pass, body: Body, scope: Scope): void;
  call(pass: Pass, callee: Value, args: Value[]): Value;
}

/** The script's assignments. In a loop or a callback, they affect code that stands before them. */
export class Changes {
  /** For each reassigned variable, the values that it gets in a branch, a loop or a callback. */
  readonly variables = new Map<object, Value>();
  /** Fields that it sets on objects other than its own, and the methods of its classes. */
  readonly fields = new Set<string>();
}

/** One call of one of the script's functions. */
export class Frame {
  returned: Value = NOTHING;
  yielded: Value = NOTHING;
  /** Counts `return`, `break` and `continue`. */
  jumps = 0;
  readonly failures = new Set<Failure>();
}

/**
 * The state of one walk through a script, in the order in which it would run. A "feature flag" is a
 * condition on the script's input or constants: the code behind it may be off on purpose.
 */
export class Pass {
  readonly evaluator: Evaluator;
  readonly catalog: CheckCatalog;
  readonly budget: Budget;
  readonly changes: Changes;
  readonly warnings = new ResultWarnings();
  readonly sdkUses: SdkUses;
  readonly closures: Closure[] = [];
  readonly callCounts = new Map<FunctionNode, number>();
  readonly running = new Set<FunctionNode>();
  /** What the script has stored so far, by name. Undefined stands for a computed name. */
  readonly stored = new Map<string | undefined, Value>();
  frame = new Frame();
  /** Numbers the stretch of straight-line code that is being walked. */
  region = 0;
  /** True in code whose failure is caught, or that a feature flag such as `input.dryRun` can skip. */
  toleratesFailure = false;
  #regions = 0;
  #depth = 0;

  constructor(evaluator: Evaluator, catalog: CheckCatalog, budget: Budget, changes: Changes) {
    this.evaluator = evaluator;
    this.sdkUses = new SdkUses(catalog, budget);
    this.catalog = catalog;
    this.budget = budget;
    this.changes = changes;
  }

  evaluate(node: AnyNode, scope: Scope): Value {
    return this.nested(() => this.evaluator.evaluate(this, node, scope));
  }

  /** Walks one node, within the limits on work and depth. */
  nested<Result>(walk: () => Result): Result {
    this.budget.spend();
    if (++this.#depth > MAX_DEPTH) throw new RangeError("Too deeply nested to check");
    const result = walk();
    this.#depth--;
    return result;
  }

  /** Walks code that may run any number of times, or not at all. */
  branch<Result>(toleratesFailure: boolean, walk: () => Result): Result {
    const { region, frame, toleratesFailure: tolerated } = this;
    const { jumps } = frame;
    this.region = ++this.#regions;
    this.toleratesFailure ||= toleratesFailure;
    const result = walk();
    this.region = region;
    // After `if (input.dryRun) return`, the rest of the function is as optional as a branch.
    if (frame.jumps === jumps) this.toleratesFailure = tolerated;
    return result;
  }

  /** Throws `failures` here: each is either tolerated, or passed on to the calling function. */
  raise(failures: Iterable<Failure>): void {
    for (const failure of failures) {
      this.budget.spend();
      if (this.toleratesFailure) failure.isExpected = true;
      else this.frame.failures.add(failure);
    }
  }

  /** Notes that `value` is used as a condition. Returns whether that condition is a feature flag. */
  test(value: Value): boolean {
    for (const member of membersOf(value)) {
      if (member.kind === "absent") this.warnings.tested.add(member.key);
    }
    return this.derive([value]) === EXTERNAL;
  }

  /** The result of an operation that is not modelled: `EXTERNAL` if a flag can be made of it. */
  derive(operands: readonly Value[]): Value {
    let isExternal = false;
    let isConstant = operands.length > 0;
    for (const operand of operands) {
      if (operand.kind === "missing") this.sdkUses.probe(operand);
      isExternal ||= has(operand, "external") || has(operand, "sdk") || has(operand, "missing");
      isConstant &&=
        operand === NOTHING || membersOf(operand).every(({ kind }) => kind === "literal");
    }
    return isExternal || isConstant ? EXTERNAL : UNKNOWN;
  }

  /** As `derive`, for an operation that may list the keys of its operands, as `Object.keys` does. */
  inspect(operands: readonly Value[]): Value {
    for (const member of operands.flatMap(membersOf)) {
      if (member.kind === "sdk" && !member.tool) this.sdkUses.isEnumerated = true;
    }
    return this.derive(operands);
  }

  /** `value` as stored or returned here. Behind a flag, a constant or function becomes a flag too. */
  guarded(value: Value): Value {
    if (!this.toleratesFailure) return value;
    if (value.kind === "function") return join(value, EXTERNAL);
    return value.kind === "literal" ? EXTERNAL : value;
  }
}
