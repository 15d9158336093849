// Parsing JSON and writing it again turns 1.10 into 1.1, rounds long decimals and reorders numeric
// keys. So a direct call's answer has the server's own text, where its value has been left whole.
import type { Payload } from "../calls/decode.js";

/** Up to this length even the spaces are kept, so that a stored value can be copied exactly. */
const MAX_VERBATIM = 500;

const spellings = new WeakMap<object, string>();

export function noteSpelling({ value, json, text }: Payload): void {
  if (text !== undefined) spellings.set(value as object, json);
}

/** Whether a short text, such as a stored value, differs from its value's JSON in more than spaces. */
export function isRespelt({ value, json, text }: Payload): boolean {
  return (
    text !== undefined &&
    text.length <= MAX_VERBATIM &&
    withoutSpace(json) !== JSON.stringify(value)
  );
}

/** `JSON.stringify` for an answer. */
export function stringifyAnswer(answer: object, indent?: number): string {
  const { value } = answer as { value?: object };
  const json = value && spellings.get(value);
  if (!json) return JSON.stringify(answer, null, indent);
  const compact = withoutSpace(json);
  const isVerbatim = json.length <= MAX_VERBATIM && !json.includes("\n");
  if (indent && compact === JSON.stringify(value)) return JSON.stringify(answer, null, indent);
  const frame = JSON.stringify({ ...answer, value: 0 }, null, indent);
  return frame.replace(/("value": ?)0/, (_, key) => key + (isVerbatim ? json : compact));
}

export function withoutSpace(json: string): string {
  let isInString = false;
  return json.replace(/\\.|"|\s+/g, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || token === '"' ? token : "";
  });
}
