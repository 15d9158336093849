import { type Options, Parser, type Program, type TokenType, tokTypes } from "acorn";

/** About 60 levels of brackets. */
const MAX_RECURSION = 200;
/** Acorn compares each declared name with all earlier ones of its scope. */
const MAX_DECLARED_NAMES = 3000;
/** Acorn's ways of calling itself, for code and for HTML-style comments. */
const RECURSIVE =
  /^(?:parse(?:Statement|Maybe(?:Assign|Unary)|ExprOp|(?:Expr|Binding)Atom)|readToken_(?:lt_gt|plus_min))$/;
const REST_OF_REGEX = /((?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.)*\])+)\/(\w*)/y;

/** Members that acorn offers to plug-ins and leaves out of its declarations. */
declare class PluginBase extends Parser {
  constructor(options: Options, code: string);
  pos: number;
  finishToken(type: TokenType, value: unknown): void;
  declareName(name: string, bindingType: number, position: number): void;
}

class BoundedParser extends (Parser as unknown as typeof PluginBase) {
  recursion = 0;
  #declaredNames = 0;

  /** Acorn would validate and compile the pattern, and either can take a minute. */
  readRegexp(): void {
    REST_OF_REGEX.lastIndex = this.pos;
    const [, pattern, flags] = REST_OF_REGEX.exec(this.input) ?? [];
    if (pattern === undefined) throw new SyntaxError("Unterminated regular expression");
    this.pos = REST_OF_REGEX.lastIndex;
    this.finishToken(tokTypes.regexp, { pattern, flags, value: null });
  }

  override declareName(name: string, bindingType: number, position: number): void {
    if (++this.#declaredNames > MAX_DECLARED_NAMES) throw new RangeError("Too many names to check");
    super.declareName(name, bindingType, position);
  }
}

// Waiting for the stack to overflow is not safe: inside V8's regex compiler that ends the process.
for (const name of Object.getOwnPropertyNames(Parser.prototype)) {
  if (!RECURSIVE.test(name)) continue;
  const inherited: (...args: unknown[]) => unknown = Reflect.get(Parser.prototype, name);
  Reflect.set(BoundedParser.prototype, name, function (this: BoundedParser, ...args: unknown[]) {
    if (++this.recursion > MAX_RECURSION) throw new RangeError("Too deeply nested to check");
    const result = inherited.apply(this, args);
    this.recursion--;
    return result;
  });
}

export function parseScript(code: string): Program {
  return BoundedParser.parse(code, {
    ecmaVersion: "latest",
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
  });
}
