import type { Program } from "acorn";
import { Fault } from "../text/fault.js";
import { walk } from "./tree.js";

export interface FencedBlock {
  /** The range of the code between the fences. */
  start: number;
  end: number;
  label: string;
}

const JAVASCRIPT_LABELS = new Set(["js", "javascript", "mjs", "cjs", "jsx", "node", "nodejs"]);
const TYPESCRIPT_LABELS = new Set(["ts", "typescript", "mts", "cts", "tsx"]);

export const isTypeScriptBlock = ({ label }: FencedBlock) => TYPESCRIPT_LABELS.has(label);

const isScriptLabel = (label: string) =>
  JAVASCRIPT_LABELS.has(label) || TYPESCRIPT_LABELS.has(label);

/** The one Markdown block that holds the script; undefined when the text is not Markdown. */
export function findFencedScript(text: string): FencedBlock | Fault | undefined {
  if (!text.includes("```") && !text.includes("~~~")) return undefined;
  const blocks = findBlocks(text);
  const [first] = blocks;
  if (!first) return undefined;
  const labelled = blocks.filter(({ label }) => isScriptLabel(label));
  const [script, second] = labelled.length > 0 ? labelled : blocks.filter(({ label }) => !label);
  if (second) return new Fault("There is more than one code block; send one script", second.start);
  const kind = first.label.slice(0, 40);
  return (
    script ?? new Fault(`The code block is ${kind}, not JavaScript or TypeScript`, first.start)
  );
}

function findBlocks(text: string): FencedBlock[] {
  const blocks: FencedBlock[] = [];
  // A fence opens a line, or ends one after a colon.
  const opening = /(?:^[ \t]*|:[ \t]*(?=`{3,}\w*\r?\n))(`{3,}|~{3,})[ \t]*(\w*)(.*)/gm;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [, fence = "", word = "", rest = ""] = match;
    if (blocks.length === 0 && endsInsideCode(text.slice(0, match.index))) return [];
    const label = word.toLowerCase();
    const lineEnd = opening.lastIndex;
    if (rest.trimEnd().endsWith(fence)) {
      const start = lineEnd - rest.length - (isScriptLabel(label) ? 0 : word.length);
      const end = lineEnd - rest.length + rest.lastIndexOf(fence);
      blocks.push({ start, end, label: isScriptLabel(label) ? label : "" });
      continue;
    }
    const closing = findClosing(text, lineEnd, fence);
    blocks.push({ start: Math.min(lineEnd + 1, closing.start), end: closing.start, label });
    opening.lastIndex = closing.end;
  }
  return blocks;
}

/** A fence on a line of its own, else one that ends the text, else the end of the text. */
function findClosing(text: string, from: number, fence: string): { start: number; end: number } {
  const closing = /^[ \t]*(`{3,}|~{3,})[ \t]*$/gm;
  closing.lastIndex = from;
  for (let match = closing.exec(text); match; match = closing.exec(text)) {
    if (match[1]?.startsWith(fence)) return { start: match.index, end: closing.lastIndex };
  }
  const trimmed = text.trimEnd();
  const start = trimmed.endsWith(fence) ? trimmed.length - fence.length : text.length;
  return { start: Math.max(start, from), end: text.length };
}

/** Markdown that a broken script quotes in a template or a comment must never run in its place. */
function endsInsideCode(before: string): boolean {
  const backticks = before.replace(/\\./gs, "").split("`").length - 1;
  const comment = before.lastIndexOf("/*");
  const opensComment = comment >= 0 && !/[\w.*]/.test(before[comment - 1] ?? "");
  return backticks % 2 === 1 || (opensComment && !before.includes("*/", comment));
}

/** Three backticks are valid JavaScript: an empty template, then the start of another. */
export function hasFenceAsTemplate(program: Program, text: string): boolean {
  let found = false;
  walk(program, (node) => {
    found ||= node.type === "TemplateLiteral" && text.startsWith("```", node.start);
    return !found;
  });
  return found;
}
