import { fit } from "@x/compact";
import { JsonText } from "@x/script-runner";
import type { Collection, Store } from "@x/store";
import { decrypt, digest, encrypt, newSecretId } from "../secrets.js";
import type { Answer } from "../types.js";
import { typeOfValue } from "./hints.js";
import { liftMedia } from "./media.js";

const MB = 1024 * 1024;
const MAX_HANDLE_CHARACTERS = 128 * MB;
const HANDLES = { lifeMs: 30 * 60_000, maxEntries: 1000, maxBytes: 256 * MB };
const MAX_CUTS_SHOWN = 10;
const MIN_TOKENS = 50;

/** Fits answers to a model's context, and keeps what was cut for a later script. */
export class Budget {
  readonly #handles: Collection;

  constructor(store: Store) {
    this.#handles = store.collection("handles", HANDLES);
  }

  /** The script's `readHandle`. */
  read = async ([handle]: unknown[]): Promise<JsonText> => {
    const bytes = await this.#handles.get(digest(`${handle}`)).catch(() => undefined);
    const json = decrypt(`${handle}`, bytes);
    if (json === undefined)
      throw new Error("readHandle: this handle is unknown or has expired. Call the tool again.");
    return new JsonText(json);
  };

  /** `whole` is what the handle gives, if that is more than the answer's value. */
  async apply(answer: Answer, maxTokens: number | undefined, whole?: unknown): Promise<Answer> {
    if (maxTokens === undefined) return answer;
    const share = (part: number) => ({ maxTokens: Math.max(MIN_TOKENS, maxTokens * part) });
    // A script that only prints has its answer in its logs.
    const onlyPrints = answer.ok && answer.value === undefined;
    const logs = answer.logs && {
      logs: fit(answer.logs, share(onlyPrints ? 1 : 0.25)).value as string[],
    };
    if (!answer.ok || onlyPrints) return { ...answer, ...logs };

    const { value: lifted, blocks } = liftMedia(answer.value);
    const { value, cut } = fit(lifted, share(1));
    const truncated = cut.length > 0 && {
      truncated: {
        cut: cut.slice(0, MAX_CUTS_SHOWN),
        ...(await this.#keep(whole ?? answer.value)),
      },
    };
    return { ...answer, value, ...logs, ...truncated, ...(blocks.length > 0 && { blocks }) };
  }

  /** Without a handle, the answer still says what was cut. */
  async #keep(value: unknown): Promise<{ handle: string; type: string } | undefined> {
    const json = JSON.stringify(value);
    if (json.length > MAX_HANDLE_CHARACTERS) return undefined;
    const handle = newSecretId();
    return this.#handles.set(digest(handle), encrypt(handle, json)).then(
      () => ({ handle, type: typeOfValue(value, 800) }),
      () => undefined,
    );
  }
}
