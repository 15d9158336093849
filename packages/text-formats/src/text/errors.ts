export type ParseReason = "absent" | "malformed" | "truncated" | "ambiguous" | "limit";

/** A text that cannot be read. The message names the cause, and the option that settles it. */
export class ParseError extends Error {
  override name = "ParseError";
  readonly reason: ParseReason;

  constructor(reason: ParseReason, message: string) {
    super(message);
    this.reason = reason;
  }
}

export const MAX_CHARACTERS = 32 * 1024 * 1024;
export const MAX_DEPTH = 100;

/** A piece of untrusted text, made short and safe to show in a message. */
export function quote(text: string, length = 60): string {
  return JSON.stringify(text.length > length ? `${text.slice(0, length)}…` : text);
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function placeOf(text: string, offset: number): string {
  const lineStart = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return `line ${lineAt(text, offset)}, column ${offset - lineStart + 1}`;
}

/** Shows how the text begins, since it is often a server's error message. */
export function absent(what: string, text: string): ParseError {
  const seen = text.trim() ? `It begins ${quote(text.trimStart(), 160)}` : "It is empty";
  return new ParseError("absent", `The text holds no ${what}. ${seen}`);
}

export function tooDeep(): ParseError {
  return new ParseError("limit", `The data is nested more than ${MAX_DEPTH} levels deep`);
}
