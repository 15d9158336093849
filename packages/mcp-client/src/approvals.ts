import type { CallContext } from "@x/sandbox";

export interface PendingCall {
  server: string;
  tool: string;
  args: Record<string, unknown>;
}

/**
 * Asks a person about some calls, all or none. `undefined` means that nobody could be asked.
 * `signal` aborts when the answer is no longer wanted.
 */
export type Approver = (
  request: { calls: PendingCall[]; message: string },
  context: { signal: AbortSignal },
) => boolean | undefined | Promise<boolean | undefined>;

/** Calls that a script starts together reach us one by one, within about this time. */
const GATHER_MS = 25;
/** No more than a person will read. The rest wait for the next question. */
const MAX_BATCH = 25;
const MAX_SHOWN_STRING = 1000;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** One run's questions: parallel calls are asked about together, and one question is open at a time. */
export class Approvals {
  readonly #approver: Approver;
  readonly #waiting: { call: PendingCall; settle(answer: boolean | undefined): void }[] = [];
  readonly #declined = new Set<string>();
  #gathering: NodeJS.Timeout | undefined;
  #isAsking = false;

  constructor(approver: Approver) {
    this.#approver = approver;
  }

  /** `key` is the same for the same call, which is not asked about again once declined. */
  async ask(call: PendingCall, key: string, context: CallContext): Promise<boolean | undefined> {
    if (this.#declined.has(key)) return false;
    const resume = context.pauseClock();
    const answer = await new Promise<boolean | undefined>((settle) => {
      this.#waiting.push({ call, settle });
      clearTimeout(this.#gathering);
      this.#gathering = setTimeout(() => void this.#askWaiting(context), GATHER_MS);
    });
    resume();
    if (answer === false) this.#declined.add(key);
    return answer;
  }

  async #askWaiting(context: CallContext): Promise<void> {
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#waiting.length > 0) {
      const batch = this.#waiting.splice(0, MAX_BATCH);
      const answer = context.isOver
        ? undefined
        : await this.#put(
            batch.map(({ call }) => call),
            context.signal,
          );
      // Who has said no to the first page of a long list does not want to see the second.
      if (answer === false) batch.push(...this.#waiting.splice(0));
      for (const { settle } of batch) settle(answer);
    }
    this.#isAsking = false;
  }

  async #put(calls: PendingCall[], signal: AbortSignal): Promise<boolean | undefined> {
    const heading = calls.length === 1 ? "Allow this call?" : `Allow these ${calls.length} calls?`;
    const message = [heading, ...calls.map(describeCall)].join("\n");
    try {
      const answer = await this.#approver({ calls, message }, { signal });
      return typeof answer === "boolean" ? answer : undefined;
    } catch {
      return undefined;
    }
  }
}

/** Long strings are cut one by one, so that padding in one argument cannot hide another. */
function describeCall({ server, tool, args }: PendingCall): string {
  const json = JSON.stringify(args, (_key, value) =>
    typeof value === "string" && value.length > MAX_SHOWN_STRING
      ? `${value.slice(0, MAX_SHOWN_STRING / 2)} […${value.length - MAX_SHOWN_STRING} more characters…] ${value.slice(-MAX_SHOWN_STRING / 2)}`
      : value,
  );
  return `${server}.${tool}(${json})`.replace(
    INVISIBLE,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}
