import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Pulse, Role } from "@x/inspector/protocol";
import type { App } from "../app.js";
import type { ApprovalDesk } from "./approval-desk.js";
import type { Runs } from "./runs.js";

/** A page must ask again this often, so one that froze or lost its network stops being a viewer. */
const HOLD_MS = 20_000;
const TICK_MS = 200;

/** Tells a page when something that it shows has changed. */
export class PulseWatcher {
  readonly #app: App;
  readonly #runs: Runs;
  readonly #desk: ApprovalDesk;
  #lists: unknown[] = [];
  #toolsRevision = 0;

  constructor(app: App, runs: Runs, desk: ApprovalDesk) {
    this.#app = app;
    this.#runs = runs;
    this.#desk = desk;
  }

  /** The first pulse whose cursor is not `after`, or else the one at the end of the wait. */
  async next(role: Role, after: string | undefined, isOver: () => boolean): Promise<Pulse> {
    const end = performance.now() + HOLD_MS;
    for (;;) {
      const pulse = this.#now(role);
      if (pulse.cursor !== after || isOver() || performance.now() > end) return pulse;
      await sleep(TICK_MS);
    }
  }

  #now(role: Role): Pulse {
    const lists = Object.values(this.#app.client.knownTools());
    if (lists.length !== this.#lists.length || lists.some((list, i) => list !== this.#lists[i]))
      this.#toolsRevision++;
    this.#lists = lists;
    const states = [...this.#app.upstreams.values()].map((upstream) => {
      const { state, error } = upstream.status();
      return [state, error];
    });
    const isApprover = role === "approver";
    const stamps = {
      servers: hash(states),
      tools: `${this.#toolsRevision}`,
      runs: hash(this.#runs.stamp()),
      approvals: isApprover ? `${this.#desk.revision}` : "",
    };
    const waiting = isApprover ? this.#desk.questions.waiting.length : 0;
    return { role, stamps, waiting, cursor: hash(stamps) };
  }
}

function hash(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}
