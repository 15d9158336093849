import { randomUUID } from "node:crypto";
import type { Question, Questions, Verdict } from "@x/inspector/protocol";
import type { Approver } from "@x/mcp-client";

/** Bridges the gap between a page's requests, and a reload. */
const ABSENCE_MS = 2000;
/** A run's clocks stand still while it waits, so a forgotten tab must not hold it for ever. */
const PATIENCE_MS = 10 * 60_000;
const MAX_SETTLED = 20;
const ANSWERS = { approved: true, declined: false, withdrawn: undefined, unanswered: undefined };

/** Holds the questions of runs whose caller cannot ask a person, while a person is there to answer. */
export class ApprovalDesk {
  /** Counts every change to `questions`. */
  revision = 0;
  isClosed = false;
  readonly #maxWaiting: number;
  readonly #waiting = new Map<string, { question: Question; settle(verdict: Verdict): void }>();
  #settled: Questions["settled"] = [];
  #viewers = 0;
  #leaving: NodeJS.Timeout | undefined;
  #isAttended = false;

  constructor(maxWaiting: number) {
    this.#maxWaiting = maxWaiting;
  }

  get questions(): Questions {
    const waiting = [...this.#waiting.values()].map(({ question }) => question);
    return { waiting, settled: this.#settled };
  }

  /** None while nobody is here, since even a question that fails stops a run's clocks briefly. */
  approverFor(frontEnd: string): Approver | undefined {
    if (!this.#isAttended) return undefined;
    return ({ calls }, { signal }) => {
      if (!this.#isAttended || signal.aborted || this.#waiting.size >= this.#maxWaiting)
        return undefined;
      return this.#ask(
        { id: randomUUID(), time: new Date().toISOString(), frontEnd, calls },
        signal,
      );
    };
  }

  /** False if the question is not waiting. */
  answer(id: string, isApproved: boolean): boolean {
    const entry = this.#waiting.get(id);
    entry?.settle(isApproved ? "approved" : "declined");
    return entry !== undefined;
  }

  /** A person counts as present until `visit` settles. */
  async attend<T>(visit: Promise<T>): Promise<T> {
    clearTimeout(this.#leaving);
    this.#viewers++;
    this.#isAttended = true;
    try {
      return await visit;
    } finally {
      if (--this.#viewers === 0)
        this.#leaving = setTimeout(() => this.#vacate(), ABSENCE_MS).unref();
    }
  }

  /** Releases the runs that are waiting, as the server shuts down. */
  close(): void {
    this.isClosed = true;
    this.#vacate();
  }

  /** Nobody can be asked, from now until the next visit. */
  #vacate(): void {
    this.#isAttended = false;
    for (const { settle } of this.#waiting.values()) settle("unanswered");
  }

  #ask(question: Question, signal: AbortSignal): Promise<boolean | undefined> {
    return new Promise((resolve) => {
      const withdraw = () => settle("withdrawn");
      const patience = setTimeout(() => settle("unanswered"), PATIENCE_MS);
      const settle = (verdict: Verdict) => {
        clearTimeout(patience);
        signal.removeEventListener("abort", withdraw);
        this.#waiting.delete(question.id);
        this.#settled = [{ ...question, verdict }, ...this.#settled].slice(0, MAX_SETTLED);
        this.revision++;
        resolve(ANSWERS[verdict]);
      };
      signal.addEventListener("abort", withdraw);
      this.#waiting.set(question.id, { question, settle });
      this.revision++;
    });
  }
}
