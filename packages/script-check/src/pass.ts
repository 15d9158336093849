import type { Function as FunctionNode, Node } from "acorn";
import type { Budget } from "./budget.js";
import { Doubts } from "./doubts.js";
import { SdkUses } from "./sdk-uses.js";
import type { CheckCatalog, Finding } from "./types.js";
import {
  type Callee,
  type Closure,
  EXTERNAL,
  type Failure,
  has,
  join,
  membersOf,
  NOTHING,
  UNKNOWN,
  type Value,
} from "./values.js";

const MAX_DEPTH = 300;

/** A finding before it has a line and a column. The message is only worded if it is shown. */
export interface Draft {
  isCertain: boolean;
  node: Node;
  about: Partial<Callee>;
  cause?: Pick<Finding, "fault" | "name">;
  message(): string;
  meant?(): { server: string; tool: string }[];
}

/** What the script changes, which code that is read earlier may meet later. */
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

/** The state of one walk through a script, in the order in which it would run. */
export class Pass {
  readonly catalog: CheckCatalog;
  readonly budget: Budget;
  readonly changes: Changes;
  readonly doubts = new Doubts();
  readonly uses = new SdkUses();
  readonly closures: Closure[] = [];
  readonly callCounts = new Map<FunctionNode, number>();
  readonly running = new Set<FunctionNode>();
  /** For each constant, how often it is used other than in a tool's arguments. */
  readonly otherUses = new Map<object, number>();
  frame = new Frame();
  region = 0;
  /** Whether a failure here is expected, or this code may be switched off on purpose. */
  isExcused = false;
  #regions = 0;
  #depth = 0;

  constructor(catalog: CheckCatalog, budget: Budget, changes: Changes) {
    this.catalog = catalog;
    this.budget = budget;
    this.changes = changes;
  }

  enter(): void {
    this.budget.spend();
    if (++this.#depth > MAX_DEPTH) throw new RangeError("Too deeply nested to check");
  }

  leave(): void {
    this.#depth--;
  }

  /** Walks code that may run any number of times, or not at all. */
  branch<Result>(isExcused: boolean, walk: () => Result): Result {
    const { region, frame, isExcused: wasExcused } = this;
    const { jumps } = frame;
    this.region = ++this.#regions;
    this.isExcused ||= isExcused;
    const result = walk();
    this.region = region;
    // After `if (input.dryRun) return`, the rest of the function is as optional as a branch.
    if (frame.jumps === jumps) this.isExcused = wasExcused;
    return result;
  }

  /** Lets failures travel outwards, as exceptions do. */
  raise(failures: Iterable<Failure>): void {
    for (const failure of failures) {
      this.budget.spend();
      if (this.isExcused) failure.isExpected = true;
      else this.frame.failures.add(failure);
    }
  }

  /** Notes that the script asks whether `value` exists. Tells whether that acts as a switch. */
  test(value: Value): boolean {
    for (const member of membersOf(value)) {
      if (member.kind === "absent") this.doubts.tested.add(member.key);
    }
    return this.derive([value]) === EXTERNAL;
  }

  /** The outcome of an operation on `operands` that is not followed. */
  derive(operands: readonly Value[]): Value {
    let isExternal = false;
    let isConstant = operands.length > 0;
    for (const operand of operands) {
      if (operand.kind === "missing") this.uses.probe(operand);
      isExternal ||= has(operand, "external") || has(operand, "sdk") || has(operand, "missing");
      isConstant &&=
        operand === NOTHING || membersOf(operand).every(({ kind }) => kind === "literal");
    }
    return isExternal || isConstant ? EXTERNAL : UNKNOWN;
  }

  /** As `derive`, for an operation that can look inside its operands. */
  inspect(operands: readonly Value[]): Value {
    for (const member of operands.flatMap(membersOf)) {
      if (member.kind === "sdk" && !member.tool) this.uses.isExplored = true;
    }
    return this.derive(operands);
  }

  /** A constant or a function that a switch picks carries that switch with it. */
  chosen(value: Value): Value {
    if (!this.isExcused) return value;
    if (value.kind === "function") return join(value, EXTERNAL);
    return value.kind === "literal" ? EXTERNAL : value;
  }
}
