import { applyEdits } from "jsonc-parser";
import { stringify } from "smol-toml";
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { KeyPath } from "../types.js";
import { nest } from "../values.js";
import { deletion } from "./json-edit.js";

/** Removes the tables and the dotted keys at or below `paths`. */
export function removeTomlKeys(text: string, paths: KeyPath[]): string {
  const isRemoved = (key: KeyPath) =>
    paths.some((path) => path.every((part, i) => part === key[i]));
  const removedIn = (node: AST.TOMLTable | AST.TOMLKeyValue, parent: KeyPath): AST.TOMLNode[] => {
    if (node.type === "TOMLKeyValue") {
      return isRemoved([...parent, ...getStaticTOMLValue(node.key)]) ? [node] : [];
    }
    if (isRemoved(node.resolvedKey)) return [node];
    return node.body.flatMap((pair) => removedIn(pair, node.resolvedKey));
  };
  const edits = parseTOML(text, { tomlVersion: "1.1" })
    .body[0].body.flatMap((node) => removedIn(node, []))
    .map(({ range: [start, end] }) => {
      const edit = deletion(text, start, end);
      const blankLine = /^\r?\n/.exec(text.slice(edit.offset + edit.length))?.[0] ?? "";
      return { ...edit, length: edit.length + blankLine.length };
    });
  return applyEdits(text, edits);
}

export function addTomlTables(text: string, at: KeyPath, tables: object): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const added = stringify(nest(at, tables)).trimEnd().replaceAll("\n", eol);
  return `${text.trim() && text.trimEnd() + eol + eol}${added}${eol}`;
}
