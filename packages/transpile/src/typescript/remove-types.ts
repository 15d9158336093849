import { Fault } from "../text/fault.js";
import {
  applyEdits,
  type Edit,
  insert,
  originalOffset,
  type Rewritten,
  unchanged,
  unusedName,
} from "../text/rewrite.js";

/** The offsets of top-level `return` statements, which a compiler refuses in a module. */
export interface TopLevelReturns {
  returns: number[];
}

/** A TypeScript compiler. It throws only when it has crashed, and is then not used again. */
export type Compiler = (text: string) => Promise<Rewritten | Fault | TopLevelReturns>;

/**
 * TypeScript to JavaScript, for a script that may be neither a valid module nor a valid function
 * body. `objectAt` is where a `{` opens an object rather than a block.
 */
export async function removeTypes(
  text: string,
  compiler: Compiler,
  objectAt?: number,
): Promise<Rewritten | Fault> {
  const edits = escapeLoneSurrogates(text);
  if (objectAt !== undefined) edits.push(asExpression(objectAt));
  // A top-level `return x` passes through the compiler as `throw $return, x`.
  const placeholder = `throw ${unusedName(text, "$return")}`;
  let beforeRepair: Fault | undefined;
  for (;;) {
    const input = applyEdits(unchanged(text), edits);
    const output = await compiler(input.text);
    if (output instanceof Fault) {
      if (output.offset === undefined) return output;
      const offset = originalOffset(input.steps, output.offset);
      const fault = new Fault(output.message, offset);
      if (beforeRepair) return fault.isAfter(beforeRepair) ? fault : beforeRepair;
      const start = bareExpressionBefore(text, offset);
      if (start === undefined) return fault;
      beforeRepair = fault;
      edits.push(asExpression(start));
    } else if ("returns" in output) {
      for (const at of output.returns) {
        const start = originalOffset(input.steps, at);
        const end = start + "return".length;
        if (text.slice(start, end) !== "return") throw new Error("it misplaced a return");
        edits.push({ start, end, text: placeholder + endOfPlaceholder(text, end) });
      }
    } else if (output.text.length > 100_000 + 32 * text.length) {
      // Constant folding can double a string with each enum member.
      return new Fault("The script grows too large when it is compiled");
    } else {
      return {
        text: output.text.replaceAll(placeholder, "return void 0".padEnd(placeholder.length)),
        steps: [...input.steps, ...output.steps],
      };
    }
  }
}

const asExpression = (at: number) => insert(at, ";0,");

/** Compilers work in UTF-8, which would turn these into U+FFFD. */
function escapeLoneSurrogates(text: string): Edit[] {
  return Array.from(text.matchAll(/\p{Surrogate}/gu), ({ index }) => ({
    start: index,
    end: index + 1,
    text: `\\u${text.charCodeAt(index).toString(16)}`,
  }));
}

/** What has to follow the placeholder for the statement to end where the `return` did. */
function endOfPlaceholder(text: string, afterReturn: number): string {
  const gap = /(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
  gap.lastIndex = afterReturn;
  const next = afterReturn + (gap.exec(text)?.[0].length ?? 0);
  if (text[next] === ";") return "";
  const isBare = next === text.length || text[next] === "}";
  return isBare || /[\n\u2028\u2029]/.test(text.slice(afterReturn, next)) ? ";" : ",";
}

/** Where an anonymous function or an object may have been mistaken for a statement. */
function bareExpressionBefore(text: string, faultOffset: number): number | undefined {
  const nearby = Math.max(faultOffset - 40, 0);
  const anonymous = /\b(?:async[ \t]+)?function[\s*]*$/.exec(text.slice(nearby, faultOffset));
  if (anonymous) return nearby + anonymous.index;
  // The brace opens the script or a line, or follows a semicolon.
  const brace = [...text.slice(0, faultOffset).matchAll(/(?:^\s*|\n|;\s*)\{/g)].at(-1);
  return brace && brace.index + brace[0].length - 1;
}
