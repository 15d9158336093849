import { type Expression, type Node, type Options, Parser, type Statement } from "acorn";
import { Fault } from "./fault.js";

/** The part of acorn's plug-in interface that is used here; its declarations leave it out. */
interface Extensible extends Parser {
  start: number;
  get canAwait(): boolean;
  startNode(): Node;
  declareName(name: string, bindingType: number, at: number): void;
  currentScope(): Record<"var" | "lexical" | "functions", string[]>;
  parseExpression(): Expression;
  parseExpressionStatement(node: Node, expression: Expression): Statement;
  parseStatement(context: unknown, topLevel: boolean, exports: unknown): Statement;
}

const ExtensibleParser = Parser as unknown as new (options: Options, text: string) => Extensible;

const ANONYMOUS_FUNCTION = /(?:async[ \t]+)?function\s*(?:\*\s*)?\(/y;

/** Acorn with a bound on nesting, and with top-level expressions that lack their parentheses. */
export class ScriptParser extends ExtensibleParser {
  /** How much deeper the parser may still recurse. */
  depthLeft: number;
  /** Where the top-level statement that is being read began. */
  statementStart = 0;
  /** Where a `{` opens an object rather than a block. */
  private readonly objectAt: number | undefined;

  constructor(text: string, maxDepth: number, objectAt?: number, onToken?: Options["onToken"]) {
    super(
      {
        // The newest edition that every engine implements.
        ecmaVersion: 2025,
        allowReturnOutsideFunction: true,
        allowAwaitOutsideFunction: true,
        allowImportExportEverywhere: true,
        allowHashBang: false,
        onToken,
      },
      text,
    );
    this.depthLeft = maxDepth;
    this.objectAt = objectAt;
  }

  /** The top level becomes the body of an async function, where `await` cannot be a name. */
  get inAsync(): boolean {
    return this.canAwait;
  }

  override declareName(name: string, bindingType: number, at: number): void {
    super.declareName(name, bindingType, at);
    const scope = this.currentScope();
    if (scope.var.length === LONG_LIST) indexNames(scope.var);
    if (scope.lexical.length === LONG_LIST) indexNames(scope.lexical);
    if (scope.functions.length === LONG_LIST) indexNames(scope.functions);
  }

  override parseStatement(context: unknown, topLevel: boolean, exports: unknown): Statement {
    if (topLevel) {
      this.statementStart = this.start;
      ANONYMOUS_FUNCTION.lastIndex = this.start;
      if (this.start === this.objectAt || ANONYMOUS_FUNCTION.test(this.input)) {
        return this.parseExpressionStatement(this.startNode(), this.parseExpression());
      }
    }
    return super.parseStatement(context, topLevel, exports);
  }
}

const LONG_LIST = 256;

/** Acorn searches a scope's lists at each declaration, which is quadratic in a large script. */
function indexNames(names: string[]): void {
  const places = new Map<string, number>();
  let indexed = 0;
  names.indexOf = (name) => {
    for (; indexed < names.length; indexed++) places.set(names[indexed] ?? "", indexed);
    return places.get(name) ?? -1;
  };
}

export class TooDeep extends Fault {}

// Every cycle in acorn passes through one of these. Catching a stack overflow instead is not safe:
// V8 aborts the process when it has to compile a regular expression at the end of the stack.
const RECURSIVE_METHODS = [
  "parseStatement",
  "parseMaybeAssign",
  "parseMaybeUnary",
  "parseExprOp",
  "parseExprAtom",
  "parseBindingAtom",
  "readToken_lt_gt",
  "readToken_plus_min",
  "regexp_disjunction",
  "regexp_classContents",
];

type Method = (this: ScriptParser, ...args: unknown[]) => unknown;

for (const name of RECURSIVE_METHODS) {
  const method: Method = Reflect.get(ScriptParser.prototype, name);
  const counted: Method = function (...args) {
    if (--this.depthLeft < 0) throw new TooDeep("The script is nested too deeply", this.start);
    const result = method.apply(this, args);
    this.depthLeft++;
    return result;
  };
  Reflect.set(ScriptParser.prototype, name, counted);
}
