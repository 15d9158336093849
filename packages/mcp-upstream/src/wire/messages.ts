import {
  isObject,
  type JsonObject,
  mayHaveLongInteger,
  parseExact,
  parseOrUndefined,
} from "@x/mcp-connection";
import type { WireEvents } from "./wire.js";

const MESSAGE_START = /\{\s*"(jsonrpc|id|result|error|method)"\s*:/g;
/** Each try reads the rest of the text. */
const MAX_TRIES = 4;
const REPLY_FIELDS = ["id", "result", "error"];

export const mentionsReply = (text: string): boolean => /"(result|error)"\s*:/.test(text);

/** Some servers leave out `jsonrpc`. Any other JSON is taken for a log entry. */
function isMessage(value: unknown): value is JsonObject {
  if (!isObject(value)) return false;
  if (value.jsonrpc === "2.0") return true;
  return "id" in value && Object.keys(value).every((key) => REPLY_FIELDS.includes(key));
}

/** Only a tool's result keeps its long integers. In a schema, they are bounds that nothing reaches. */
function parseJson(text: string): unknown {
  const message = parseOrUndefined(text);
  const isData =
    isObject(message) && isObject(message.result) && message.result.structuredContent != null;
  return isData && mayHaveLongInteger(text) ? parseExact(text) : message;
}

/** Python writes `NaN` and `Infinity` bare. As strings they keep their meaning; `null` would not. */
function parseNonFinite(text: string): unknown {
  if (!/NaN|Infinity/.test(text)) return undefined;
  let inString = false;
  const quoted = text.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
    if (token === '"') inString = !inString;
    return inString || token === '"' ? token : `"${token}"`;
  });
  return parseJson(quoted);
}

const parse = (text: string) => parseJson(text) ?? parseNonFinite(text);

/** A server that prints `working...` with no newline puts that in front of its next message. */
function parseAfterNoise(text: string): JsonObject | undefined {
  let tries = 0;
  for (const { index } of text.matchAll(MESSAGE_START)) {
    const message = index > 0 && parse(text.slice(index));
    if (isObject(message) && message.jsonrpc === "2.0") return message;
    if (++tries === MAX_TRIES) break;
  }
  return undefined;
}

/** The messages in one line, event or body, or `undefined` if it is not JSON. */
export function readMessages(text: string): JsonObject[] | undefined {
  const parsed = parse(text) ?? parseAfterNoise(text);
  return parsed === undefined ? undefined : [parsed].flat().filter(isMessage);
}

/** Passes on what came over a stream that all requests share. Returns whether it was a message. */
export function deliver(text: string, events: WireEvents): boolean {
  const messages = readMessages(text);
  if (!messages) events.onUnreadable(text);
  for (const message of messages ?? []) events.onMessage(message);
  return Boolean(messages?.length);
}
