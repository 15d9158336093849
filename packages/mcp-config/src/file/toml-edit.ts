import { applyEdits } from "jsonc-parser";
import { stringify } from "smol-toml";
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { KeyPath } from "../types.js";
import { isFields, nest } from "../values.js";
import { deletion, eolOf } from "./json-edit.js";

interface Located {
  node: AST.TOMLTable | AST.TOMLKeyValue;
  at: KeyPath;
}

const startsWith = (key: KeyPath, start: KeyPath) => start.every((part, i) => part === key[i]);

/** Each table and each pair, also those in inline tables, with its whole key. Parents come first. */
function nodesOf(text: string): Located[] {
  const visit = (node: Located["node"], parent: KeyPath): Located[] => {
    const isTable = node.type === "TOMLTable";
    const at = isTable ? node.resolvedKey : [...parent, ...getStaticTOMLValue(node.key)];
    const inner = isTable
      ? node.body
      : node.value.type === "TOMLInlineTable"
        ? node.value.body
        : [];
    return [{ node, at }, ...inner.flatMap((pair) => visit(pair, at))];
  };
  return parseTOML(text, { tomlVersion: "1.1" }).body[0].body.flatMap((node) => visit(node, []));
}

/** Removes the tables and the keys at or below `paths`. */
export function removeTomlKeys(text: string, paths: KeyPath[]): string {
  let end = 0;
  const edits = nodesOf(text).flatMap(({ node, at }) => {
    if (node.range[0] < end || !paths.some((path) => startsWith(at, path))) return [];
    end = node.range[1];
    if (node.parent.type === "TOMLInlineTable") {
      const comma = /^\s*,\s*/.exec(text.slice(end))?.[0] ?? "";
      const previous = node.parent.body[node.parent.body.indexOf(node as AST.TOMLKeyValue) - 1];
      const offset = comma || !previous ? node.range[0] : previous.range[1];
      return { offset, length: end + comma.length - offset, content: "" };
    }
    const edit = deletion(text, node.range[0], end);
    const rest = node.type === "TOMLTable" ? text.slice(edit.offset + edit.length) : "";
    return { ...edit, length: edit.length + (/^\r?\n/.exec(rest)?.[0].length ?? 0) };
  });
  return applyEdits(text, edits);
}

export function setTomlValue(text: string, at: KeyPath, value: unknown): string {
  const pair = nodesOf(text).find(
    (each) => each.at.length === at.length && startsWith(each.at, at),
  );
  if (pair?.node.type !== "TOMLKeyValue") throw new Error("A table cannot be replaced in place.");
  const [offset, end] = pair.node.value.range;
  const content = stringify({ x: value }).trim().slice("x = ".length);
  return applyEdits(text, [{ offset, length: end - offset, content }]);
}

/** Tables go at the end of the file, and other values into the table at `at`. */
export function addTomlMembers(text: string, at: KeyPath, members: object): string {
  return Object.entries(members).reduce((edited, [key, value]) => {
    if (!isFields(value)) return addPair(edited, at, stringify({ [key]: value }).trim());
    const eol = eolOf(edited);
    const added = stringify(nest([...at, key], value))
      .trimEnd()
      .replaceAll("\n", eol);
    return `${edited.trim() && edited.trimEnd() + eol + eol}${added}${eol}`;
  }, text);
}

function addPair(text: string, at: KeyPath, pair: string): string {
  const eol = eolOf(text);
  const insert = (offset: number, content: string) =>
    applyEdits(text, [{ offset, length: 0, content }]);
  const below = nodesOf(text).filter((each) => startsWith(each.at, at));
  const table = below.find((each) => each.at.length === at.length)?.node;
  if (table?.type === "TOMLKeyValue") return insert(table.value.range[0] + 1, ` ${pair},`);
  if (table) {
    const restOfLine = /^.*/.exec(text.slice(table.range[1]))?.[0] ?? "";
    return insert(table.range[1] + restOfLine.length, eol + pair);
  }
  const dotted = (keys: KeyPath) => keys.map((key) => JSON.stringify(key)).join(".");
  const [first] = below;
  if (first?.node.type !== "TOMLKeyValue")
    return `${text.trimEnd()}${eol}${eol}[${dotted(at)}]${eol}${pair}${eol}`;
  // The table is only implied, by keys such as `db.command`.
  const prefix = at.slice(first.at.length - first.node.key.keys.length);
  return insert(first.node.range[0], `${dotted(prefix)}.${pair}${eol}`);
}
