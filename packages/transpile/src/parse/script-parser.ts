import { BoundedParser } from "@x/bounded-parser";
import type { Options, Statement } from "acorn";

const ANONYMOUS_FUNCTION = /(?:async[ \t]+)?function\s*(?:\*\s*)?\(/y;

/** Also reads top-level expressions that lack their parentheses. */
export class ScriptParser extends BoundedParser {
  /** Where the top-level statement that is being read began. */
  topLevelStart = 0;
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
      maxDepth,
    );
    this.objectAt = objectAt;
  }

  /** The top level becomes the body of an async function, where `await` cannot be a name. */
  get inAsync(): boolean {
    return this.canAwait;
  }

  override parseStatement(context: unknown, topLevel: boolean, exports: unknown): Statement {
    if (topLevel) {
      this.topLevelStart = this.start;
      ANONYMOUS_FUNCTION.lastIndex = this.start;
      if (this.start === this.objectAt || ANONYMOUS_FUNCTION.test(this.input)) {
        return this.parseExpressionStatement(this.startNode(), this.parseExpression());
      }
    }
    return super.parseStatement(context, topLevel, exports);
  }
}
