import { encodeData } from "@x/sandbox";

/** A result that is still JSON text. It reaches the script as a value, without being parsed here. */
export class JsonText {
  readonly text: string;
  /** For text that has not been checked: the JSON to deliver instead, should it not parse. */
  readonly orElse: (() => string) | undefined;

  constructor(text: string, orElse?: () => string) {
    this.text = text;
    this.orElse = orElse;
  }
}

export function toJsonText(value: unknown, label: string): string {
  return value instanceof JsonText ? value.text : (encodeData(value, label) ?? "null");
}
