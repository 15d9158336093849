import { Parser, type Program } from "acorn";

/** About 60 levels of brackets. */
const MAX_RECURSION = 200;

/** Acorn's ways of calling itself: for code, for HTML-style comments and for regular expressions. */
const RECURSIVE =
  /^(?:parse(?:Statement|Maybe(?:Assign|Unary)|ExprOp|(?:Expr|Binding)Atom)|readToken_(?:lt_gt|plus_min)|regexp_(?:disjunction|classContents))$/;

/** Stops well before the stack ends, since an overflow inside V8's regex compiler is fatal. */
class ShallowParser extends Parser {
  recursion = 0;

  static read(code: string): Program {
    return ShallowParser.parse(code, {
      ecmaVersion: "latest",
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
    });
  }
}

for (const name of Object.getOwnPropertyNames(Parser.prototype)) {
  if (!RECURSIVE.test(name)) continue;
  const inherited: (...args: unknown[]) => unknown = Reflect.get(Parser.prototype, name);
  Reflect.set(ShallowParser.prototype, name, function (this: ShallowParser, ...args: unknown[]) {
    if (++this.recursion > MAX_RECURSION) throw new RangeError("Too deeply nested to check");
    const result = inherited.apply(this, args);
    this.recursion--;
    return result;
  });
}

export const parseScript = ShallowParser.read;
