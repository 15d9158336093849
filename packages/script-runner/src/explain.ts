// Makes an error tell a script's author what to change.
import { GUEST_FORMATS } from "@x/text-formats/guest";
import type { SdkLookup } from "./sdk-lookup.js";
import type { RunRequest, ScriptError } from "./types.js";

const MAX_LINE_TEXT = 160;
const NO_NETWORK = "Scripts have no network; call a tool on sdk instead.";
const NO_MODULES = "Scripts load no modules; use the tools on sdk and the standard globals.";
const NO_HOST =
  "Scripts cannot see the host; pass values in through input, and use the tools on sdk.";

const ALTERNATIVES = new Map([
  ...["fetch", "XMLHttpRequest", "WebSocket", "axios"].map((name) => [name, NO_NETWORK] as const),
  ...["require", "fs", "path", "_"].map((name) => [name, NO_MODULES] as const),
  ...["process", "Deno", "Bun", "window", "document", "localStorage", "__dirname"].map(
    (name) => [name, NO_HOST] as const,
  ),
  ["Buffer", "Use TextEncoder, TextDecoder, atob and btoa."],
  ["module", "Give the result with return."],
  ["exports", "Give the result with return."],
  ["setImmediate", "Use setTimeout."],
  ["sleep", "Use await new Promise((resolve) => setTimeout(resolve, ms))."],
  ["print", "Use console.log, or give the result with return."],
  ["AbortController", "Use Promise.race with setTimeout; the calls that lose are cancelled."],
]);

/** Adds the text of the error's line, cut to the part around its column. */
export function withLineText(error: ScriptError, source: string): ScriptError {
  const text = lineOf(source, error);
  if (text === undefined) return error;
  const start = Math.max(
    0,
    Math.min((error.column ?? 0) - MAX_LINE_TEXT / 2, text.length - MAX_LINE_TEXT),
  );
  const end = start + MAX_LINE_TEXT;
  return {
    ...error,
    lineText: `${start > 0 ? "…" : ""}${text.slice(start, end).trim()}${end < text.length ? "…" : ""}`,
  };
}

/** Advice only: the error's code never depends on its text. */
export async function withAdvice(
  error: ScriptError,
  request: RunRequest,
  lookup: SdkLookup,
): Promise<ScriptError> {
  if (error.code !== "RUNTIME_ERROR") return error;
  let { message } = error;
  const line = lineOf(request.code, error);
  if (message === "TypeError: not a function" && line !== undefined) {
    const before = line.slice(0, (error.column ?? 1) - 1).slice(-80);
    const callee = /[\w$.]+$/.exec(before)?.[0];
    if (callee) message = `TypeError: ${callee} is not a function`;
  }
  const miss = lookup.lastMiss;
  const isAboutMiss =
    miss &&
    message.startsWith("TypeError") &&
    (line === undefined || line.includes(miss.name) || line.includes("["));
  const { advice, ...cause } = isAboutMiss
    ? miss.explain()
    : { advice: await adviceFor(message, request, lookup) };
  return { ...error, ...cause, message: advice ? `${message}. ${advice}` : message };
}

async function adviceFor(
  message: string,
  request: RunRequest,
  lookup: SdkLookup,
): Promise<string | undefined> {
  if (message.startsWith("ReferenceError: could not load module")) return NO_MODULES;
  // These globals hide the ReferenceError that a server of the same name would cause.
  const [, owner] =
    /^TypeError: (store|load|parse|format)(?:\.[\w$]+)? is not a function$/.exec(message) ?? [];
  if (owner && lookup.server(owner) !== undefined) return `Write sdk.${owner}.`;
  if (owner === "parse" || owner === "format")
    return `The global ${owner} has ${GUEST_FORMATS[owner].map((name) => `${owner}.${name}`).join(", ")}.`;
  const missing = /^ReferenceError: '?([\w$]+)'? is not defined$/.exec(message)?.[1];
  if (missing === undefined) return undefined;
  const standard =
    lookup.server(missing) === undefined ? ALTERNATIVES.get(missing) : `Write sdk.${missing}.`;
  const advice = [standard, await request.adviseOnUndefined?.(missing)];
  return advice.filter(Boolean).join(" ");
}

function lineOf(source: string, { line }: ScriptError): string | undefined {
  return line === undefined ? undefined : source.split(/\r\n|[\r\n\u2028\u2029]/, line)[line - 1];
}
