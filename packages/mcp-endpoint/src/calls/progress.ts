import type { Progress } from "@x/mcp-connection";
import type { SourcedProgress } from "../types.js";

const INTERVAL_MS = 100;
const MAX_MESSAGE_LENGTH = 1000;
/** Well below where adding one stops changing a number. */
const MAX_PROGRESS = 2 ** 50;

/**
 * Makes one increasing sequence of reports from anywhere. The figures of a lone source pass as
 * they are. Once another joins, or the figures fall, reports are counted, and figures become text.
 */
export class ProgressSequence {
  #source: string | undefined;
  #last = -1;
  #isCounting = false;

  next({ server, tool, progress, total, message }: SourcedProgress): Progress {
    const source = `${server}.${tool}`;
    this.#source ??= source;
    const rises = progress >= 0 && progress > this.#last && progress < MAX_PROGRESS;
    this.#isCounting ||= source !== this.#source || !rises;
    this.#last = this.#isCounting ? Math.floor(this.#last) + 1 : progress;

    const hasTotal = total !== undefined && Number.isFinite(total);
    const figures = this.#isCounting ? ` (${progress}${hasTotal ? `/${total}` : ""})` : "";
    return {
      progress: this.#last,
      ...(hasTotal && !this.#isCounting && { total }),
      message: `${source}${figures}${message ? `: ${message}` : ""}`.slice(0, MAX_MESSAGE_LENGTH),
    };
  }
}

export type SendProgress = (progress: Progress) => void;

/** Sends the latest report, at most once in each interval, to whichever request is open. */
export class ProgressRelay {
  readonly #sequence = new ProgressSequence();
  #send: SendProgress | undefined;
  #unsent: Progress | undefined;
  #pause: NodeJS.Timeout | undefined;

  readonly report = (progress: SourcedProgress): void => {
    this.#unsent = this.#sequence.next(progress);
    if (!this.#pause) this.#flush();
  };

  /** With `undefined`, the latest report is held for the next request. */
  sendTo(send: SendProgress | undefined): void {
    this.#send = send;
    clearTimeout(this.#pause);
    this.#flush();
  }

  #flush(): void {
    this.#pause = undefined;
    if (!this.#send || !this.#unsent) return;
    this.#send(this.#unsent);
    this.#unsent = undefined;
    this.#pause = setTimeout(() => this.#flush(), INTERVAL_MS);
  }
}
