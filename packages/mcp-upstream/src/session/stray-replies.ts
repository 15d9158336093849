import { Fault, unreadableReply } from "../errors.js";
import { mentionsReply } from "../wire/messages.js";

/** What looked like a bad reply may have been a log line, with the real reply just behind it. */
const GRACE_MS = 250;
/** A message's `id` is near its start or its end. */
const EDGE_CHARS = 2000;

/** Finds the request that a reply belongs to, when the reply has no id or is not JSON. */
export class StrayReplies {
  readonly #waiting: () => number[];
  readonly #fail: (id: number, fault: Fault) => void;
  /** `#count` of these requests have had their reply. Which ones shows as the others get theirs. */
  readonly #suspects = new Set<number>();
  #count = 0;
  #fault: Fault | undefined;
  /** The unreadable lines of the last moment, which may be the pieces of one reply. */
  #text: string | undefined;

  constructor(waiting: () => number[], fail: (id: number, fault: Fault) => void) {
    this.#waiting = waiting;
    this.#fail = fail;
  }

  withoutId(fault: Fault, suspects = this.#waiting()): void {
    if (suspects.length === 0) return;
    for (const id of suspects) this.#suspects.add(id);
    const { detail } = fault.facts;
    this.#fault =
      ++this.#count === 1
        ? fault
        : new Fault(fault.code, "failed several requests without saying which", { detail });
    this.#judgeSoon();
  }

  unreadable(line: string): void {
    if (this.#text === undefined) {
      const earlier = this.#waiting();
      setTimeout(() => this.#judgeText(earlier), GRACE_MS).unref();
    }
    const text = `${this.#text ?? ""}\n${line}`;
    // A server that logs our request prints its id too.
    if (/"method"\s*:\s*"tools\//.test(line) && !mentionsReply(line)) this.#text = "";
    else if (text.length <= 2 * EDGE_CHARS) this.#text = text;
    else this.#text = text.slice(0, EDGE_CHARS) + text.slice(-EDGE_CHARS);
  }

  /** A request that was given up may have been the one, so it takes one reply with it. */
  ended(id: number, wasAnswered: boolean): void {
    if (!this.#suspects.delete(id)) return;
    if (!wasAnswered) this.#count--;
    if (this.#count <= 0 || this.#suspects.size === 0) this.#reset();
    else if (this.#suspects.size <= this.#count) this.#judgeSoon();
  }

  #judgeText(earlier: number[]): void {
    const text = this.#text ?? "";
    this.#text = undefined;
    if (!mentionsReply(text)) return;
    const waiting = this.#waiting();
    const ids = Array.from(text.matchAll(/"id"\s*:\s*"?(\d+)/g), ([, id]) => Number(id));
    const named = waiting.filter((id) => ids.includes(id));
    for (const id of named) this.#fail(id, unreadableReply());
    // Our ids have seven digits or more. A reply that shows none was cut off before its id.
    const wasCutShort = /^\{\s*"(jsonrpc|result)"/m.test(text) && !/"id"\s*:\s*"?\d{7}/.test(text);
    if (wasCutShort)
      this.withoutId(
        unreadableReply(),
        earlier.filter((id) => waiting.includes(id)),
      );
  }

  #judgeSoon(): void {
    setTimeout(() => {
      const fault = this.#fault;
      if (!fault || this.#suspects.size > this.#count) return;
      const ids = [...this.#suspects];
      this.#reset();
      for (const id of ids) this.#fail(id, fault);
    }, GRACE_MS).unref();
  }

  #reset(): void {
    this.#suspects.clear();
    this.#count = 0;
    this.#fault = undefined;
  }
}
