// jsonc-parser's own `modify` drops the comments beside a key that it removes and reformats the
// lines around an edit. These touch nothing but the keys that they are given.
import {
  applyEdits,
  createScanner,
  type Edit,
  findNodeAtLocation,
  type Node,
  parseTree,
} from "jsonc-parser";
import type { KeyPath } from "../types.js";
import { nest } from "../values.js";

const endOf = (node: Node) => node.offset + node.length;

function treeOf(text: string): Node | undefined {
  return parseTree(text, [], { allowTrailingComma: true });
}

/** The offset of the comma that follows `node`, past any comments. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** The edit that deletes a range, and its line if nothing else is on it. */
export function deletion(text: string, start: number, end: number): Edit {
  const lineStart = text.lastIndexOf("\n", start) + 1;
  const lineEnd = text.indexOf("\n", end) + 1 || text.length;
  const isAlone = `${text.slice(lineStart, start)}${text.slice(end, lineEnd)}`.trim() === "";
  const [from, to] = isAlone ? [lineStart, lineEnd] : [start, end];
  return { offset: from, length: to - from, content: "" };
}

export function removeJsonKeys(text: string, paths: KeyPath[]): string {
  const tree = treeOf(text);
  const members = new Set(
    paths.flatMap((path) => {
      const value = tree && findNodeAtLocation(tree, [...path]);
      return (value?.parent?.type === "property" ? value.parent : value) ?? [];
    }),
  );
  const edits: Edit[] = [];
  for (const member of members) {
    const comma = commaAfter(text, member);
    const adjoins = comma === endOf(member);
    edits.push(deletion(text, member.offset, endOf(member) + (adjoins ? 1 : 0)));
    // Plain JSON allows no comma after what is now the last member.
    const lastKept = member.parent?.children?.findLast((sibling) => !members.has(sibling));
    const spare = comma ?? (lastKept && commaAfter(text, lastKept));
    if (spare !== undefined && !adjoins) edits.push({ offset: spare, length: 1, content: "" });
  }
  return applyEdits(text, edits);
}

export function setJsonValue(text: string, at: KeyPath, value: unknown): string {
  const { offset, length } = findNodeAtLocation(treeOf(text) as Node, [...at]) as Node;
  return applyEdits(text, [{ offset, length, content: JSON.stringify(value) }]);
}

export const eolOf = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");

/** Appends members to the object or array at `at`, creating the objects on the way to it. */
export function addJsonMembers(text: string, at: KeyPath, members: object): string {
  const eol = eolOf(text);
  const tree = treeOf(text);
  if (!tree) return addJsonMembers(`${text.trim() && text + eol}{}${eol}`, at, members);

  const parent = findNodeAtLocation(tree, [...at]);
  if (!parent || parent.type === "null") {
    const cleared = parent ? removeJsonKeys(text, [at]) : text;
    return addJsonMembers(cleared, at.slice(0, -1), nest(at.slice(-1), members));
  }
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const line = text.slice(text.lastIndexOf("\n", parent.offset) + 1, parent.offset);
  const indent = /^[ \t]*/.exec(line)?.[0] ?? "";
  const body = JSON.stringify(members, null, step)
    .slice(1, -1)
    .replaceAll("\n", eol + indent);

  const close = endOf(parent) - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const added = text.slice(0, contentEnd) + body + text.slice(close);
  const last = parent.children?.at(-1);
  if (!last || commaAfter(text, last) !== undefined) return added;
  return applyEdits(added, [{ offset: endOf(last), length: 0, content: "," }]);
}
