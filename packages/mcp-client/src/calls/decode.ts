// The one place that knows the shape of an MCP tool result.

import {
  isLongInteger,
  isObject,
  mayHaveLongInteger,
  quoteLongIntegers,
  type RawResult,
  stringifyExact,
} from "@x/mcp-connection";
import { byteLength, isDeepEqual } from "@x/portable";
import { clip } from "../runs/stops.js";
import type { Block, ExecutionError } from "../types.js";

const MAX_ERROR_CHARACTERS = 4000;

/** What a script receives, both as a value and as JSON text. */
export interface Payload {
  value: unknown;
  json: string;
  bytes: number;
  /** The integers beyond 2^53 that came as numbers. In `value` they are strings. */
  longIntegers?: string[];
  /** The integers beyond 2^53 that came already parsed, and are numbers in `value`. */
  parsedIntegers?: number[];
  /** The one text block that `value` was parsed from. */
  text?: string | undefined;
  /** `value` is a list of like objects, each of which came as a block of its own. */
  isSpread?: boolean;
}

export function blocksOf({ content }: RawResult): Block[] {
  return Array.isArray(content) ? content.filter((block) => typeof block?.type === "string") : [];
}

export function textsOf(blocks: Block[]): string[] {
  return blocks.flatMap(({ type, text }) =>
    type === "text" && typeof text === "string" ? [text] : [],
  );
}

/** `isList` says whether the tool is known to send a list block by block, and `element` could be one. */
export function decode(result: RawResult, isList?: (element?: object) => boolean): Payload {
  const blocks = blocksOf(result);
  // Some servers write an absent field as null.
  if (result.structuredContent != null)
    return structured(result.structuredContent, textsOf(blocks));
  if (blocks.length === 0)
    return payloadOf(Array.isArray(result.content) && isList?.() ? [] : null);
  const texts = textsOf(blocks);
  if (texts.length < blocks.length) return payloadOf(blocks.length === 1 ? blocks[0] : blocks);

  const parsed = texts.map(parseContainer);
  if (!parsed.every((payload) => payload !== undefined)) return prose(texts.join("\n"));
  const [first] = parsed;
  if (first && parsed.length === 1 && !(isObject(first.value) && isList?.(first.value)))
    return first;
  // Python servers send a list as one block for each element.
  const values = parsed.map(({ value }) => value);
  return {
    ...payloadOf(values, `[${parsed.map(({ json }) => json).join()}]`),
    longIntegers: parsed.flatMap(({ longIntegers = [] }) => longIntegers),
    isSpread: areAlike(values),
  };
}

/** What `decode` will probably give as `json`, told without parsing it. */
export function likelyJson(result: RawResult): string | undefined {
  const [only, other] = blocksOf(result);
  const isText = !other && !result.isError && result.structuredContent == null;
  const json = isText && typeof only?.text === "string" ? only.text.trim() : "";
  return (json[0] === "[" || json[0] === "{") && !mayHaveLongInteger(json) ? json : undefined;
}

/** A resource's contents are decoded like a result's blocks. */
export function decodeMethod(result: RawResult): Payload {
  const { contents, messages } = result;
  if (!Array.isArray(contents)) return decode(messages ? { structuredContent: result } : result);
  const content = contents.map((resource) =>
    typeof resource?.text === "string"
      ? { type: "text", text: resource.text }
      : { type: "resource", resource },
  );
  return decode({ content });
}

/** The URIs of the resources that a result links to. */
export function linksIn(result: RawResult): string[] {
  return blocksOf(result).flatMap(({ type, uri }) =>
    type === "resource_link" && typeof uri === "string" ? uri : [],
  );
}

/** A script that parses the text gets its long integers as strings too. */
function prose(text: string): Payload {
  const found = mayHaveLongInteger(text) ? text.match(/(?<=["']: ?)-?\d{16,}(?![\d.])/g) : null;
  return { ...payloadOf(text), longIntegers: (found ?? []).filter(isLongInteger) };
}

/** Not so for data in one block and its metadata in the next. */
function areAlike([first, ...others]: unknown[]): boolean {
  return (
    isObject(first) &&
    others.every((other) => isObject(other) && Object.keys(first).some((key) => key in other))
  );
}

/** About what a result takes in memory: beside structured content, its blocks are a second copy. */
export function heldBytes(result: RawResult, payloadBytes: number): number {
  if (result.structuredContent == null) return payloadBytes;
  const strings = blocksOf(result).flatMap((block) => Object.values(block));
  return strings.reduce<number>(
    (sum, part) => sum + (typeof part === "string" ? part.length : 0),
    payloadBytes,
  );
}

/** The result as `call_tool` and `.raw()` give it. */
export function wholeResult({ isError, resultType: _resultType, ...rest }: RawResult): RawResult {
  return isError ? { ...rest, isError: true } : rest;
}

/** A failure of ours in the form of a tool's own, for callers that expect an MCP result. */
export function errorResult(error: ExecutionError): RawResult {
  const data = error.cause?.data === undefined ? "" : `\n${JSON.stringify(error.cause.data)}`;
  const content = [{ type: "text", text: `${error.code}: ${error.message}${data}` }];
  return { isError: true, content, structuredContent: { ok: false, error } };
}

export function errorText(result: RawResult): string {
  const text =
    textsOf(blocksOf(result)).join("\n") ||
    JSON.stringify(result.structuredContent ?? "no reason given");
  return clip(text, MAX_ERROR_CHARACTERS);
}

function payloadOf(value: unknown, json = JSON.stringify(value)): Payload {
  return { value, json, bytes: byteLength(json) };
}

function structured(value: unknown, [text = ""]: string[]): Payload {
  const json = stringifyExact(value);
  if (!mayHaveLongInteger(json)) return payloadOf(value, json);
  // Our own connections keep the digits. An SDK's client rounds them, but a text block may repeat them.
  const isKept = JSON.stringify(value) !== json;
  const exact = parseContainer(isKept ? json : text);
  const isSame =
    exact && (isKept || (text !== json && isDeepEqual(JSON.parse(text.trim()), value)));
  if (isSame) return { ...exact, text: undefined };
  const parsedIntegers: number[] = [];
  quoteLongIntegers(json, (digits) => {
    // One that is written with few digits, such as 2e18, has lost none.
    if (digits.replace(/^-|0+$/g, "").length > 14) parsedIntegers.push(Number(digits));
    return digits;
  });
  return { ...payloadOf(value, json), parsedIntegers };
}

/** Only objects and arrays: the text `42` or `true` is as likely to be meant as text. */
function parseContainer(text: string): Payload | undefined {
  const json = text.trim();
  if (json[0] !== "{" && json[0] !== "[") return undefined;
  try {
    const value = JSON.parse(json);
    const longIntegers: string[] = [];
    const exact = quoteLongIntegers(
      json,
      (digits) => longIntegers[longIntegers.push(digits) - 1] as string,
    );
    return {
      ...payloadOf(longIntegers.length > 0 ? JSON.parse(exact) : value, exact),
      longIntegers,
      text,
    };
  } catch {
    return undefined;
  }
}
