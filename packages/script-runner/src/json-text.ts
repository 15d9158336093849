import { encodeData } from "@x/sandbox";

/** A result that is still JSON text. It reaches the script as a value, without being parsed here. */
export class JsonText {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export function toJsonText(value: unknown, label: string): string {
  return value instanceof JsonText ? value.text : (encodeData(value, label) ?? "null");
}
