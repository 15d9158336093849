// The XML libraries that check well-formedness read a character at a time, which takes over a
// second a megabyte in an interpreter. This reads a tag at a time.
import { MAX_DEPTH, ParseError, placeOf, quote, tooDeep } from "../text/errors.js";

export interface Element {
  name: string;
  attributes: [string, string][] | undefined;
  children: Element[] | undefined;
  /** All the text inside it, with its children's. */
  text: string;
  hasOwnText: boolean;
}

const NAME = String.raw`[A-Za-z_:\u00c0-\uffff][\w:.\u00b7-\uffff-]*`;
/** An opening tag with, if it holds only text, that text and its closing tag. Or a closing tag. */
const TAG = new RegExp(
  String.raw`<(?:(${NAME})(?:>([^<]*)<\/\1>|(?=[\s/>]))|\/(${NAME})\s*>)`,
  "y",
);
const ATTRIBUTE = new RegExp(
  String.raw`\s+(${NAME})\s*=\s*(?:"([^<"]*)"|'([^<']*)')|\s*(\/?)>`,
  "y",
);
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const SKIPPED = [
  ["<!--", "-->"],
  ["<?", "?>"],
  ["<![CDATA[", "]]>"],
] as const;

function broken(text: string, at: number, cause: string): ParseError {
  if (text.includes(">", at) && !/^[^>]*<error>[^>]*truncated/i.test(text.slice(at, at + 400)))
    return new ParseError("malformed", `The XML is broken at ${placeOf(text, at)}: ${cause}`);
  return new ParseError("truncated", `The XML is cut off at ${placeOf(text, at)}`);
}

const withNewlines = (raw: string) => (raw.includes("\r") ? raw.replace(/\r\n?/g, "\n") : raw);

function decode(raw: string, text: string, at: number): string {
  const content = withNewlines(raw);
  if (!content.includes("&")) return content;
  const reference = /&(?:(lt|gt|amp|quot|apos);|#(\d{1,7});|#x([\da-fA-F]{1,6});|[\w.-]{0,30};?)/g;
  return content.replace(reference, (whole, name, decimal, hex) => {
    const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
    if (name || code <= 0x10ffff) return ENTITIES[name] ?? String.fromCodePoint(code);
    throw broken(
      text,
      at,
      `${quote(whole)} is not one of XML's own entities, and others are never expanded`,
    );
  });
}

/** Where a DOCTYPE ends. Its declarations are skipped, never used. */
function doctypeEnd(text: string, at: number): number {
  const stop = /[[>]/g;
  stop.lastIndex = at;
  const closing = stop.exec(text)?.[0] === "[" ? /\]\s*>/g : />/g;
  closing.lastIndex = at;
  return closing.test(text) ? closing.lastIndex : text.length;
}

function readAttributes(text: string, from: number, element: Element) {
  for (let at = from; ; at = ATTRIBUTE.lastIndex) {
    ATTRIBUTE.lastIndex = at;
    const match = ATTRIBUTE.exec(text);
    if (!match) throw broken(text, at, 'expected name="value" or ">"');
    if (match[1] === undefined) return { end: ATTRIBUTE.lastIndex, isOpen: !match[4] };
    element.attributes ??= [];
    element.attributes.push([match[1], decode(match[2] ?? match[3] ?? "", text, at)]);
  }
}

/** Reads the element at or after `start`. With `isPrefix`, one that is cut off is returned too. */
export function readTree(text: string, start: number, isPrefix: boolean) {
  const open: Element[] = [];
  let root: Element | undefined;
  let parent: Element | undefined;
  let at = start;
  const limit = isPrefix ? text.lastIndexOf("<") : text.length;

  while (!root || parent) {
    const tagAt = text[at] === "<" ? at : text.indexOf("<", at);
    if (tagAt < 0 || tagAt >= limit) {
      if (isPrefix && root) return { root, end: text.length, open };
      throw broken(text, text.length, "");
    }
    if (parent && tagAt > at) {
      const content = text.slice(at, tagAt);
      parent.text += decode(content, text, at);
      parent.hasOwnText ||= content.trim() !== "";
    }
    TAG.lastIndex = tagAt;
    const tag = TAG.exec(text);
    at = TAG.lastIndex;
    if (!tag) {
      const [opener, closer] = SKIPPED.find(([opener]) => text.startsWith(opener, tagAt)) ?? [];
      if (opener && closer) {
        const end = text.indexOf(closer, tagAt + opener.length);
        at = end < 0 ? text.length : end + closer.length;
        if (!parent || closer !== "]]>") continue;
        parent.text += withNewlines(text.slice(tagAt + opener.length, end));
        parent.hasOwnText = true;
      } else if (!root && text.startsWith("<!DOCTYPE", tagAt)) at = doctypeEnd(text, tagAt);
      else throw broken(text, tagAt, "expected a tag");
    } else if (tag[1] === undefined) {
      if (!parent || tag[3] !== parent.name)
        throw broken(text, tagAt, `${quote(tag[0])} does not close the open element`);
      const closed = open.pop() as Element;
      parent = open.at(-1);
      if (parent) parent.text += closed.text;
    } else {
      const content = tag[2] === undefined ? "" : decode(tag[2], text, tagAt);
      const element: Element = {
        name: tag[1],
        attributes: undefined,
        children: undefined,
        text: content,
        hasOwnText: content !== "",
      };
      root ??= element;
      if (parent) {
        parent.children ??= [];
        parent.children.push(element);
        parent.text += content;
      }
      if (tag[2] !== undefined) continue;
      const { end, isOpen } = readAttributes(text, at, element);
      at = end;
      if (!isOpen) continue;
      if (open.push(element) > MAX_DEPTH) throw tooDeep();
      parent = element;
    }
  }
  return { root, end: at, open };
}
