import type { Program } from "acorn";
import { walk } from "../parse/tree.js";
import type { Edit } from "../text/rewrite.js";

/**
 * V8 starts a new line at U+2028 and U+2029 and QuickJS does not, so they are written in ways that
 * the two count alike. A tagged template keeps them, because its tag can see the raw text.
 */
export function replaceLineSeparators(program: Program, text: string): Edit[] {
  if (!/[\u2028\u2029]/.test(text)) return [];
  const replacements = new Map<number, string>();
  for (const { index } of text.matchAll(/[\u2028\u2029]/g)) replacements.set(index, "\n");
  walk(program, (node, parent) => {
    const isString = node.type === "Literal" && typeof node.value === "string";
    const parts = node.type === "TemplateLiteral" ? node.quasis : isString ? [node] : [];
    const isTagged = parent.type === "TaggedTemplateExpression" && parent.quasi === node;
    for (const { start, end } of parts) {
      // After a backslash it continues the line, as a line feed does.
      for (const match of text.slice(start, end).matchAll(/\\.|[\u2028\u2029]/gs)) {
        const at = start + match.index + match[0].length - 1;
        if (isTagged) replacements.delete(at);
        else if (match[0].length === 1)
          replacements.set(at, `\\u${text.charCodeAt(at).toString(16)}`);
      }
    }
  });
  return Array.from(replacements, ([at, text]) => ({ start: at, end: at + 1, text }));
}
