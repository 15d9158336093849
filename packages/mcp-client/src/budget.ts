import { fit } from "@x/compact";
import { JsonText } from "@x/script-runner";
import { liftMedia } from "./media.js";
import { newSecretId, Recent } from "./recent.js";
import { typeOfValue } from "./result-hints.js";
import type { Answer } from "./types.js";

const MB = 1024 * 1024;
const MAX_HANDLE_CHARACTERS = 128 * MB;
const HANDLE_LIFE_MS = 30 * 60_000;
const MAX_CUTS_SHOWN = 10;
const MIN_TOKENS = 50;

/** Fits answers to a model's context, and keeps what was cut for a later script. */
export class Budget {
  readonly #handles = new Recent<string>({
    maxEntries: 100,
    maxBytes: MAX_HANDLE_CHARACTERS,
    lifeMs: HANDLE_LIFE_MS,
  });

  /** The script's `readHandle`. */
  read = ([handle]: unknown[]): JsonText => {
    const json = this.#handles.get(`${handle}`);
    if (json === undefined)
      throw new Error("readHandle: this handle is unknown or has expired. Call the tool again.");
    return new JsonText(json);
  };

  /** `whole` is what the handle gives, if that is more than the answer's value. */
  apply<Given extends Answer>(answer: Given, maxTokens: number, whole?: unknown): Given {
    const share = (part: number) => ({ maxTokens: Math.max(MIN_TOKENS, maxTokens * part) });
    // A script that only prints has its answer in its logs.
    const onlyPrints = answer.ok && answer.value === undefined;
    const logs = answer.logs && { logs: fit(answer.logs, share(onlyPrints ? 1 : 0.25)).value };
    if (!answer.ok || onlyPrints) return { ...answer, ...logs };

    const { value: lifted, blocks } = liftMedia(answer.value);
    const { value, cut } = fit(lifted, share(1));
    const truncated = cut.length > 0 && {
      truncated: { cut: cut.slice(0, MAX_CUTS_SHOWN), ...this.#keep(whole ?? answer.value) },
    };
    return { ...answer, value, ...logs, ...truncated, ...(blocks.length > 0 && { blocks }) };
  }

  #keep(value: unknown): { handle: string; type: string } | undefined {
    const json = JSON.stringify(value);
    if (json.length > MAX_HANDLE_CHARACTERS) return undefined;
    const handle = newSecretId();
    this.#handles.set(handle, json, json.length);
    return { handle, type: typeOfValue(value, 800) };
  }
}
