// The library takes seconds for a megabyte in an interpreter. Programs write YAML in block style,
// one plain entry to a line, and that much is read here. Every other value goes to the library.
import { MAX_DEPTH } from "../text/errors.js";
import type { Fields } from "../text/values.js";
import { loadDocuments, SCHEMA } from "./load.js";

const SAFE = String.raw`\x21\x22\x24-\x39\x3b-\x7e\u00a1-\u2027\u2030-\ud7ff`;
/** Indent, dash, key, and a value: a word, a small number, a quoted string, or anything else. */
const LINE = new RegExp(
  String.raw`( *)(- )?(?:([A-Za-z][\w./-]{0,200}):(?: |(?=\n)))?(?:([A-Za-z/](?:[ ${SAFE}]*[${SAFE}])?)|((?:0|[1-9]\d{0,14})(?:\.\d+)?)|"([ !#-\[\]-~]*)"|'([ -&(-~]*)'|([^\n]*))\n(?=( *))`,
  "y",
);
const KEYWORD = /^(?:null|true|false)$/i;

interface Level {
  indent: number;
  value: Fields | unknown[];
}

/** Where the lines that continue an entry at `indent` end. */
function entryEnd(yaml: string, from: number, indent: number): number {
  const line = /( *)([^\n]*)\n/y;
  for (let at = from; ; at = line.lastIndex) {
    line.lastIndex = at;
    const match = line.exec(yaml);
    if (!match || (match[2] && (match[1] ?? "").length <= indent)) return at;
  }
}

/** The document, or undefined if it has a form that only the library reads. It may throw too. */
export function readBlockStyle(yaml: string): unknown {
  const top: Fields = {};
  const levels: Level[] = [];
  let level: Level | undefined;
  /** The key whose value starts on the next line. */
  let pending: { owner: Fields; key: string; indent: number } | undefined = {
    owner: top,
    key: "root",
    indent: -1,
  };

  for (let at = 0; at < yaml.length; ) {
    LINE.lastIndex = at;
    const match = LINE.exec(yaml);
    if (!match) return undefined;
    const start = at;
    at = LINE.lastIndex;
    const dash = match[2];
    const key = match[3];
    const other = match[8];
    let indent = (match[1] as string).length;
    if (!dash && key === undefined) {
      if (other === "" || other?.[0] === "#") continue;
      return undefined;
    }

    if (pending && (indent > pending.indent || (dash && indent === pending.indent))) {
      level = { indent, value: dash ? [] : {} };
      pending.owner[pending.key] = level.value;
      if (levels.push(level) >= MAX_DEPTH) return undefined;
    }
    pending = undefined;
    while (level && (level.indent > indent || (!dash && Array.isArray(level.value)))) {
      levels.pop();
      level = levels.at(-1);
    }
    if (level?.indent !== indent || Array.isArray(level.value) !== !!dash) return undefined;
    if (dash && key !== undefined) {
      indent += 2;
      const item = {};
      (level.value as unknown[]).push(item);
      level = { indent, value: item };
      levels.push(level);
    }

    const owner = level.value as Fields;
    if (key !== undefined && (Object.hasOwn(owner, key) || (key.length < 6 && KEYWORD.test(key))))
      return undefined;
    let value: unknown = match[4] ?? match[6] ?? match[7];
    if (other === "" && key !== undefined) {
      pending = { owner, key, indent };
      value = null;
    } else if (other !== undefined || (match[9] as string).length > indent) {
      const end = entryEnd(yaml, at, indent);
      if (end === at && (other === "[]" || other === "{}")) value = other === "[]" ? [] : {};
      else if (end === at && other && /^-?\w[\w.+/-]*(?::[\w.+/-]+){0,9}$/.test(other))
        value = SCHEMA.resolveImplicitScalarTag(other).value;
      else {
        const [entry] = loadDocuments(yaml.slice(start, end)) as Fields[];
        const item = dash ? entry?.[0] : entry;
        value = key === undefined ? item : (item as Fields)[key];
        // An alias finds no anchor in its entry and throws, but a tag may belong to later lines.
        if (other?.[0] === "!") return undefined;
      }
      at = end;
    } else if (match[5] !== undefined) value = Number(match[5]);
    else if (match[4] !== undefined && match[4].length < 6)
      value = SCHEMA.resolveImplicitScalarTag(match[4]).value;
    if (key === undefined) (level.value as unknown[]).push(value);
    else owner[key] = value;
  }
  return top.root;
}
