import {
  type Expression,
  type Node,
  type Options,
  Parser,
  type Statement,
  type TokenType,
  tokTypes,
} from "acorn";

/** Members that acorn offers to plug-ins and leaves out of its declarations. */
declare class PluginBase extends Parser {
  constructor(options: Options, text: string);
  pos: number;
  start: number;
  get canAwait(): boolean;
  raise(at: number, message: string): never;
  startNode(): Node;
  finishToken(type: TokenType, value: unknown): void;
  declareName(name: string, bindingType: number, at: number): void;
  currentScope(): Record<"var" | "lexical" | "functions", string[]>;
  parseExpression(): Expression;
  parseExpressionStatement(node: Node, expression: Expression): Statement;
  parseStatement(context: unknown, topLevel: boolean, exports: unknown): Statement;
}

const REST_OF_REGEX = /((?:(?![\\/[]).|\\.|\[(?:(?![\\\]]).|\\.)*\])+)\/(\w*)/y;
const LONG_LIST = 256;

/** Has `pos`, as acorn's own errors do. */
export class TooDeep extends SyntaxError {
  readonly pos: number;

  constructor(pos: number) {
    super("The script is nested too deeply");
    this.pos = pos;
  }
}

export class BoundedParser extends (Parser as unknown as typeof PluginBase) {
  /** How much deeper the parser may still recurse. A level of brackets takes about three. */
  depthLeft: number;

  constructor(options: Options, text: string, maxDepth: number) {
    super(options, text);
    this.depthLeft = maxDepth;
  }

  /** Acorn would validate and compile the pattern, and either can take a minute. That is left to the engine. */
  readRegexp(): void {
    REST_OF_REGEX.lastIndex = this.pos;
    const [, pattern, flags] = REST_OF_REGEX.exec(this.input) ?? [];
    if (pattern === undefined) this.raise(this.pos, "Unterminated regular expression");
    this.pos = REST_OF_REGEX.lastIndex;
    this.finishToken(tokTypes.regexp, { pattern, flags, value: null });
  }

  override declareName(name: string, bindingType: number, at: number): void {
    super.declareName(name, bindingType, at);
    const scope = this.currentScope();
    if (scope.var.length === LONG_LIST) indexNames(scope.var);
    if (scope.lexical.length === LONG_LIST) indexNames(scope.lexical);
    if (scope.functions.length === LONG_LIST) indexNames(scope.functions);
  }
}

/** Acorn searches a scope's lists at each declaration, which is quadratic in a large script. */
function indexNames(names: string[]): void {
  const places = new Map<string, number>();
  let indexed = 0;
  names.indexOf = (name) => {
    for (; indexed < names.length; indexed++) places.set(names[indexed] ?? "", indexed);
    return places.get(name) ?? -1;
  };
}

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
];

type Method = (this: BoundedParser, ...args: unknown[]) => unknown;

for (const name of RECURSIVE_METHODS) {
  const method: Method = Reflect.get(BoundedParser.prototype, name);
  const counted: Method = function (...args) {
    if (--this.depthLeft < 0) throw new TooDeep(this.start);
    const result = method.apply(this, args);
    this.depthLeft++;
    return result;
  };
  Reflect.set(BoundedParser.prototype, name, counted);
}
