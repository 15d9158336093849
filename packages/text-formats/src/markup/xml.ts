import { type BlockOptions, findBlock } from "../text/blocks.js";
import { absent, ParseError, placeOf, quote } from "../text/errors.js";
import { type Found, parserOf } from "../text/reader.js";
import { type Fields, setField } from "../text/values.js";
import { type Element, readTree } from "./xml-tree.js";

export interface XmlOptions extends BlockOptions {
  /** Elements that are always in an array, even where there is only one. */
  arrays?: string[];
}

/** The names that repeat under each parent's name, so that all such parents get the same shape. */
function findRepeats({ name, children = [] }: Element, repeats: Map<string, Set<string>>) {
  const seen = new Set<string>();
  for (const child of children) {
    if (seen.has(child.name)) repeats.set(name, (repeats.get(name) ?? new Set()).add(child.name));
    else seen.add(child.name);
    if (child.children) findRepeats(child, repeats);
  }
  return repeats;
}

function toValue(element: Element, repeats: Map<string, Set<string>>, arrays: string[]): unknown {
  const { attributes, children, text } = element;
  if (!attributes && !children) return text.trim();
  const fields: Fields = {};
  for (const [name, value] of attributes ?? []) {
    if (`@${name}` in fields)
      throw new ParseError(
        "malformed",
        `${quote(element.name)} repeats the attribute ${quote(name)}`,
      );
    fields[`@${name}`] = value;
  }
  const repeated = repeats.get(element.name);
  for (const child of children ?? []) {
    const { name } = child;
    const value = toValue(child, repeats, arrays);
    if (!repeated?.has(name) && !arrays.includes(name)) setField(fields, name, value);
    else if (Object.hasOwn(fields, name)) (fields[name] as unknown[]).push(value);
    else setField(fields, name, [value]);
  }
  if (element.hasOwnText) fields["#text"] = text.trim();
  return fields;
}

export function readXml(
  whole: string,
  options: XmlOptions,
  isPrefix = false,
): Found<Fields> & { arrays: string[] } {
  // A fence inside a document is part of its text.
  const isBare = /^\s*<(?![\w-]*untrusted)/i.test(whole);
  const block = isBare
    ? { start: 0, end: whole.length }
    : findBlock(whole, ["xml", "svg", "rss", "atom", "xhtml"], options, /untrusted/i);
  const text = whole.slice(0, block.end);
  const opening = /(?:^[ \t]{0,40}|: )(?=<[?!A-Za-z_\u00c0-\uffff])/gm;
  opening.lastIndex = block.start;
  if (!opening.test(text)) throw absent("XML", whole);
  const start = opening.lastIndex;
  const { root, end, open } = readTree(text, start, isPrefix);
  if (/^\s*<[^!?]/.test(text.slice(end))) {
    const cause = `More elements follow the root, which ends at ${placeOf(text, end)}`;
    throw new ParseError("malformed", `${cause}. Put one element around them all`);
  }
  // A sample leaves out the record that was cut.
  open
    .find(
      ({ children = [] }) => children.length > 2 && children.at(-1)?.name === children.at(-2)?.name,
    )
    ?.children?.pop();
  const repeats = findRepeats(root, new Map());
  const value: Fields = {};
  setField(value, root.name, toValue(root, repeats, options.arrays ?? []));
  const arrays = [...new Set([...repeats.values()].flatMap((names) => [...names]))];
  return { value, spans: [{ start, end }], arrays };
}

export const parseXml = parserOf<XmlOptions, Fields>("parse.xml", ["arrays", "index"], readXml);
