import { blockComment, lineComment, propertyKey } from "../text.js";
import {
  type ArrayType,
  type Combination,
  type Field,
  FUNCTION,
  type JsonText,
  NEVER,
  type Type,
  UNDEFINED,
  UNKNOWN,
  withoutNotes,
} from "../types/type.js";
import type { TypeTable } from "../types/type-table.js";
import { singular } from "./type-names.js";

/** A type as text. */
export interface Code {
  readonly text: string;
  /** The loosest operator outside brackets, which decides where parentheses are needed. */
  readonly operator: "" | "&" | "|";
  /** A comment on the whole, which whoever uses the text must place. */
  readonly note: string;
}

/** Gives the text of a part. `hint` is a word from which to make a name for it. */
export type PrintPart = (type: Type, hint: string) => Code;

/** To the compiler every object has these keys, so an optional field must allow what is inherited. */
const INHERITED = new Set(
  Object.getOwnPropertyNames(Object.prototype).filter((key) => !key.startsWith("__")),
);

export function code(text: string, operator: Code["operator"] = "", note = ""): Code {
  return { text, operator, note };
}

/** The text with its comment, for a place in the middle of a line. */
export function inline({ text, note }: Code): string {
  return note === "" ? text : `${text} ${blockComment(note)}`;
}

/** `head` and the text with its comment, for a place at the end of a line. */
export function line(head: string, { text, note }: Code): string {
  if (note === "") return head + text;
  // After several lines a comment would seem to be about the last of them.
  if (text.includes("\n")) return `${lineComment(note)}\n${head}${text}`;
  return `${head}${text} ${lineComment(note)}`;
}

export function joinNotes(outer: string, inner: string): string {
  if (outer === "" || inner === "" || outer.includes(inner)) return outer || inner;
  return `${outer}${/[.!?:]$/.test(outer) ? "" : "."} ${inner}`;
}

function tight(part: Code): string {
  return part.operator === "" ? part.text : `(${part.text})`;
}

export function combinationCode(kind: Combination["kind"], parts: readonly Code[]): Code {
  if (kind === "union") return code(parts.map(inline).join("|"), "|");
  const texts = parts.map((part) => (part.operator === "|" ? `(${inline(part)})` : inline(part)));
  return code(texts.join("&"), "&");
}

export function arrayCode(type: ArrayType, hint: string, print: PrintPart): Code {
  const items = type.prefix.map((item, i) => {
    const part = print(item, hint);
    return inline(i < type.required ? part : code(`${tight(part)}?`, "", part.note));
  });
  if (type.rest === NEVER) return code(`[${items.join(",")}]`);
  const rest = print(type.rest, singular(hint));
  const list = code(`${tight(rest)}[]`, "", rest.note && `Each: ${rest.note}`);
  return items.length === 0 ? list : code(`[${items.join(",")},...${inline(list)}]`);
}

/** The braces of an object type. `more` is a last member, such as an index signature. */
export function fieldsCode(fields: readonly Field[], print: PrintPart, more?: Code): Code {
  const members: string[] = [];
  let commented = false;
  for (const { name, optional, type } of fields) {
    let part = print(type, name);
    if (optional && INHERITED.has(name)) part = code(`${part.text}|Function`, "|", part.note);
    if (part.note !== "") commented = true;
    members.push(line(propertyKey(name) + (optional ? "?:" : ":"), part));
  }
  if (more) members.push(inline(more));
  return code(commented ? `{\n${members.join("\n")}\n}` : `{${members.join(",")}}`);
}

/** An index signature must also cover the listed fields. */
export function indexType(table: TypeTable, fields: readonly Field[], rest: Type): Type {
  if (fields.length === 0 || withoutNotes(rest) === UNKNOWN) return rest;
  const types = [rest];
  for (const { name, optional, type } of fields) {
    types.push(withoutNotes(type));
    if (optional) types.push(UNDEFINED);
    if (optional && INHERITED.has(name)) types.push(FUNCTION);
  }
  return table.union(types);
}

/** A string, with what it holds and how to get that. `content` is already printed. */
export function textCode({ reader, content: { family } }: JsonText, content: string): Code {
  const json = family === "number" ? "numeric" : `JSON of ${content}`;
  return code(`string ${blockComment(reader ? `${reader} → ${content}` : json)}`);
}
