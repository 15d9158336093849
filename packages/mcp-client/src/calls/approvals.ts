import type { CallContext } from "@x/sandbox";
import { ToolRefusal } from "@x/script-runner";

export interface PendingCall {
  server: string;
  tool: string;
  args: Record<string, unknown>;
}

export interface ApprovalContext {
  /** Aborts when the answer is no longer wanted. */
  signal: AbortSignal;
  /** An `ask` rule covers one of the calls. Otherwise they ask only because of their annotations. */
  isByRule: boolean;
}

/** Asks a person about some calls, all or none. `undefined` means that nobody could be asked. */
export type Approver = (
  request: { calls: PendingCall[]; message: string },
  context: ApprovalContext,
) => boolean | undefined | Promise<boolean | undefined>;

/** Calls that a script starts together reach us one by one, within about this time. */
const GATHER_MS = 25;
/** No more than a person will read. The rest wait for the next question. */
const MAX_BATCH = 25;
const MAX_SHOWN_STRING = 1000;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

const DEFAULT_HOW = (name: string) =>
  `The user can allow it with a policy rule for ${JSON.stringify(name)}.`;

interface Waiting {
  call: PendingCall;
  isByRule: boolean;
  settle(answer: boolean | undefined): void;
}

/** For a host that prompts for each tool itself: only the operator's own rules ask again. */
export function trustingHost(approve: Approver | undefined): Approver {
  return (request, context) => (context.isByRule ? approve?.(request, context) : true);
}

/** One run's questions: parallel calls are asked about together, and one question is open at a time. */
export class Approvals {
  readonly #approver: Approver | undefined;
  readonly #howToApprove: (name: string) => string;
  readonly #waiting: Waiting[] = [];
  readonly #declined = new Set<string>();
  #gathering: NodeJS.Timeout | undefined;
  #isAsking = false;

  constructor(approver: Approver | undefined, howToApprove = DEFAULT_HOW) {
    this.#approver = approver;
    this.#howToApprove = howToApprove;
  }

  /** Rejects unless a person agrees. `key` is the same for the same call, which is declined only once. */
  async require(
    { server, tool, args }: PendingCall,
    { key, isByRule }: { key: string; isByRule: boolean },
    context: CallContext,
  ): Promise<void> {
    const answer = this.#declined.has(key)
      ? false
      : this.#approver && (await this.#ask({ server, tool, args }, isByRule, context));
    if (answer === true) return;
    if (answer === false) {
      this.#declined.add(key);
      throw new ToolRefusal("APPROVAL_DECLINED", "the user declined it. Do not try it again");
    }
    const how = this.#howToApprove(`${server}.${tool}`);
    const message = `it needs a person's approval, and nobody can be asked here. ${how}`;
    throw new ToolRefusal("APPROVAL_REQUIRED", message);
  }

  #ask(call: PendingCall, isByRule: boolean, context: CallContext): Promise<boolean | undefined> {
    return new Promise<boolean | undefined>((settle) => {
      this.#waiting.push({ call, isByRule, settle });
      clearTimeout(this.#gathering);
      this.#gathering = setTimeout(() => void this.#askWaiting(context), GATHER_MS);
    }).finally(context.pauseClock());
  }

  async #askWaiting(context: CallContext): Promise<void> {
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#waiting.length > 0) {
      const batch = this.#waiting.splice(0, MAX_BATCH);
      const answer = context.isOver ? undefined : await this.#put(batch, context.signal);
      // Who has said no to the first page of a long list does not want to see the second.
      if (answer === false) batch.push(...this.#waiting.splice(0));
      for (const { settle } of batch) settle(answer);
    }
    this.#isAsking = false;
  }

  async #put(batch: Waiting[], signal: AbortSignal): Promise<boolean | undefined> {
    const calls = batch.map(({ call }) => call);
    const isByRule = batch.some((waiting) => waiting.isByRule);
    const heading = calls.length === 1 ? "Allow this call?" : `Allow these ${calls.length} calls?`;
    const message = [heading, ...calls.map(describeCall)].join("\n");
    try {
      const answer = await this.#approver?.({ calls, message }, { signal, isByRule });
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
