// The one place that knows the shape of an MCP tool result.
import { isDeepStrictEqual } from "node:util";
import type { RawResult } from "@x/mcp-connection";
import type { Block, ExecutionError } from "../types.js";

const MAX_ERROR_CHARACTERS = 4000;
const QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.eE+-]*/g;

/** What a script receives, both as a value and as JSON text. */
export interface Payload {
  value: unknown;
  json: string;
  bytes: number;
}

export function blocksOf({ content }: RawResult): Block[] {
  return Array.isArray(content) ? content.filter((block) => typeof block?.type === "string") : [];
}

export function textsOf(blocks: Block[]): string[] {
  return blocks.flatMap(({ type, text }) =>
    type === "text" && typeof text === "string" ? [text] : [],
  );
}

export function decode(result: RawResult): Payload {
  const blocks = blocksOf(result);
  // Some servers write an absent field as null.
  if (result.structuredContent != null || blocks.length === 0)
    return structured(result.structuredContent ?? null, textsOf(blocks));
  const texts = textsOf(blocks);
  if (texts.length < blocks.length) return payloadOf(blocks.length === 1 ? blocks[0] : blocks);

  const parsed = texts.map(parseContainer);
  if (!parsed.every((payload) => payload !== undefined)) return payloadOf(texts.join("\n"));
  if (parsed[0] && parsed.length === 1) return parsed[0];
  // Python servers send a list as one block for each element.
  const values = parsed.map(({ value }) => value);
  return payloadOf(values, `[${parsed.map(({ json }) => json).join()}]`);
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
  return text.length > MAX_ERROR_CHARACTERS ? `${text.slice(0, MAX_ERROR_CHARACTERS)}…` : text;
}

function payloadOf(value: unknown, json = JSON.stringify(value)): Payload {
  return { value, json, bytes: Buffer.byteLength(json) };
}

/** Parsing the message has rounded any 64-bit id, but a text block that repeats it still has its digits. */
function structured(value: unknown, [text = ""]: string[]): Payload {
  const payload = payloadOf(value);
  const exact = hasLongInteger(text) && text !== payload.json ? parseContainer(text) : undefined;
  return exact && isDeepStrictEqual(JSON.parse(text.trim()), value) ? exact : payload;
}

/** Any run of 16 digits holds two characters that are 8 apart, so most of the text is never read. */
function hasLongInteger(text: string): boolean {
  const isDigit = (at: number) => (text.charCodeAt(at) - 48) >>> 0 < 10;
  for (let at = 0; at + 8 < text.length; at += 8) {
    if (!isDigit(at) || !isDigit(at + 8)) continue;
    let end = at;
    while (end < text.length && isDigit(end)) end++;
    if (end <= at + 8) continue;
    let start = at;
    while (start > 0 && isDigit(start - 1)) start--;
    if (end - start >= 16 && !/["\w.]/.test(text[start - 1] ?? "")) return true;
    at = end - 8;
  }
  return false;
}

/** Only objects and arrays: the text `42` or `true` is as likely to be meant as text. */
function parseContainer(text: string): Payload | undefined {
  const json = text.trim();
  if (json[0] !== "{" && json[0] !== "[") return undefined;
  try {
    const value = JSON.parse(json);
    const exact = hasLongInteger(json) ? quoteUnsafeIntegers(json) : json;
    return payloadOf(exact.length === json.length ? value : JSON.parse(exact), exact);
  } catch {
    return undefined;
  }
}

/** A 64-bit id would be rounded to its neighbour's, so it arrives as a string. */
function quoteUnsafeIntegers(json: string): string {
  let isInString = false;
  return json.replace(QUOTE_OR_NUMBER, (token) => {
    if (token === '"') isInString = !isInString;
    const isUnsafe =
      !isInString && /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token));
    return isUnsafe ? `"${token}"` : token;
  });
}
