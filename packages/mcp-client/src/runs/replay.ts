// Decides, for each call of a resumed script, between the journal's answer, the server, and a stop.
import type { CallContext } from "@x/sandbox";
import type { ToolRefusal } from "@x/script-runner";
import { type Entry, type Journal, mayHaveWritten } from "../journal/journal.js";
import { endOf, History } from "./history.js";
import { isMoreLike } from "./mending.js";
import { diverged, inDoubt } from "./stops.js";

/** A script that sleeps may yet come to the earlier run's next call. This is how long it gets. */
const SLEEP_PATIENCE_MS = 2000;
const POLL_MS = 10;

export type Call = Pick<Entry, "key" | "server" | "tool" | "isWrite" | "fields">;

export type Decision =
  | { action: "replay"; entry: Entry }
  /** `replaces` is a failed call, whose place in the order this one takes. */
  | { action: "send"; replaces?: Entry | undefined }
  | { action: "stop"; error: ToolRefusal };

interface Held {
  call: Call;
  /** The entry that will answer it, if one will. */
  entry?: Entry | undefined;
  /** Or else the failed entry of the same key. */
  retries?: Entry | undefined;
  resolve(decision: Decision): void;
}

export interface ReplayOptions {
  isRepeated(call: Pick<Entry, "server" | "tool">): boolean;
  /** The script or its input differs from the last attempt's. */
  isEdited: boolean;
  /** How many of the run's calls have begun and not ended. */
  openCalls(): number;
}

/**
 * Replies come back in their first order, so that parallel work interleaves as it did. A call that
 * cannot be answered yet is held. Only when the script can do nothing else has it left the path.
 */
export class Replay {
  readonly #journal: Journal;
  readonly #history: History;
  readonly #options: ReplayOptions;
  readonly #held = new Set<Held>();
  /** Writes that may have happened, and that no call has been matched with yet. */
  readonly #doubts: Set<Entry>;
  /** Writes whose effect a live read has seen before the script came to them. */
  readonly #overtaken = new Set<Entry>();
  readonly #repeatedOn = new Set<string>();
  /** Later ids are this attempt's. */
  readonly #lastId: number;
  #progress = 0;
  #isWatching = false;

  constructor(journal: Journal, options: ReplayOptions) {
    this.#journal = journal;
    this.#options = options;
    this.#lastId = journal.tick();
    this.#history = new History(journal, options.isRepeated);
    const isDoubt = (entry: Entry) =>
      entry.isWrite && entry.state === "unknown" && !this.#isMendable(entry);
    this.#doubts = new Set(this.#history.unclaimed().filter(isDoubt));
  }

  /** Earlier writes that the script has not come to. They still stand. */
  unreached(): Entry[] {
    return this.#history.unclaimed().filter(mayHaveWritten);
  }

  /** Whether the earlier script went on writing after this call, and so had dealt with its failure. */
  wasHandled(entry: Entry): boolean {
    return this.#history.writeAfter(entry) !== undefined;
  }

  /** For a call that is refused before the journal is consulted: whether it has an entry already. */
  failsAgain(key: string): boolean {
    const entry = this.#history.unclaimed(key).find(({ state }) => state === "unsent");
    if (entry) this.#history.claim(entry);
    return entry !== undefined;
  }

  decide(call: Call, context: CallContext): Promise<Decision> {
    return new Promise((resolve) => {
      const held: Held = {
        call,
        resolve,
        ...(call.isWrite ? this.#matchWrite(call) : this.#matchRead(call)),
      };
      const claimed = held.entry ?? held.retries;
      if (claimed) {
        this.#history.claim(claimed);
        this.#doubts.delete(claimed);
      }
      this.#held.add(held);
      this.#progress++;
      // Only once the caller is waiting for this promise, or an older call would be answered before it.
      queueMicrotask(() => {
        this.#release();
        if (this.#held.size > 0 && !this.#isWatching) void this.#watch(context);
      });
    });
  }

  #matchWrite({ key }: Call): Pick<Held, "entry" | "retries"> {
    const history = this.#history;
    const open = history.unclaimed(key);
    const [first] = open;
    if (!first || mayHaveWritten(first)) return { entry: first };
    // It failed at first. If a retry went through, the call must not be sent again.
    const retry = open.find(mayHaveWritten);
    return retry ? { entry: history.isReady(retry) ? retry : first } : { retries: first };
  }

  #matchRead({ key }: Call): Pick<Held, "entry" | "retries"> {
    const history = this.#history;
    if (!history.nextWrite()) return {};
    const entry = history.unclaimed(key).find((one) => !history.isPast(one));
    return entry?.state === "finished" && entry.result ? { entry } : { retries: entry };
  }

  /** Answers every held call whose turn it is. */
  #release(): void {
    for (let before = -1; before !== this.#progress; ) {
      before = this.#progress;
      for (const held of this.#held) {
        const { entry, call } = held;
        const next = this.#history.nextReply();
        if (entry) {
          if (this.#history.isReady(entry) && (!next || endOf(entry) <= endOf(next)))
            this.#replay(held, entry);
        } else if (
          !this.#history.nextWrite(call.isWrite ? undefined : call.server) &&
          !this.#hazard(call)
        ) {
          this.#send(held, held.retries);
        }
      }
    }
  }

  async #watch(context: CallContext): Promise<void> {
    this.#isWatching = true;
    let stuckSince: number | undefined;
    while (this.#held.size > 0 && !context.isOver) {
      const progress = this.#progress;
      const { hasTimers = false } = (await context.whenIdle?.()) ?? {};
      // The calls that came just before have yet to be resolved and checked.
      await sleep(0);
      if (progress !== this.#progress || context.isOver || this.#skipAhead()) {
        stuckSince = undefined;
        continue;
      }
      stuckSince ??= performance.now();
      const isSleeping = hasTimers && performance.now() - stuckSince < SLEEP_PATIENCE_MS;
      const openCalls = this.#options.openCalls();
      if (!isSleeping && openCalls <= this.#held.size) {
        for (const held of this.#held)
          this.#settle(held, { action: "stop", error: this.#whyStuck(held) });
        break;
      }
      // Asking the script costs it CPU time, so a long call or a person is waited for without that.
      do await sleep(POLL_MS);
      while (
        !isSleeping &&
        !context.isOver &&
        openCalls === this.#options.openCalls() &&
        progress === this.#progress
      );
    }
    // The run has ended, so these will not get as far as their server.
    for (const held of this.#held) this.#settle(held, { action: "send" });
    this.#isWatching = false;
  }

  /** The script is idle, so the replies that held calls are waiting behind will not be asked for. */
  #skipAhead(): boolean {
    const history = this.#history;
    const all = [...this.#held];
    const [next] = all
      .flatMap((held) =>
        held.entry && history.isReady(held.entry) ? { held, entry: held.entry } : [],
      )
      .sort((a, b) => endOf(a.entry) - endOf(b.entry));
    if (next) this.#replay(next.held, next.entry);
    else {
      const ways = [this.#failAgain, this.#readAgain, this.#sendEarly];
      if (!ways.some((way) => all.some((held) => way.call(this, held)))) return false;
    }
    this.#release();
    return true;
  }

  /**
   * Where the earlier script answered a tool's refusal with another write, as in "update, or else
   * create", it must take that way again. In a loop over one tool, the failed call is made again.
   */
  #failAgain(held: Held): boolean {
    const { retries } = held;
    const next = this.#history.nextWrite();
    if (!retries?.error || (retries.isWrite && retries.state !== "failed")) return false;
    const wasHandled = next && next.start > endOf(retries) && !isSameTool(next, retries);
    if (!wasHandled || !this.#history.isReady(retries)) return false;
    this.#replay(held, retries);
    return true;
  }

  /** An edit may read the same thing twice, with no write in between. */
  #readAgain(held: Held): boolean {
    const history = this.#history;
    const isCurrent = (entry: Entry) =>
      history.hasReached(entry) && entry.result && !history.isPast(entry);
    const entry = held.call.isWrite ? undefined : history.of(held.call.key).findLast(isCurrent);
    if (!entry) return false;
    if (held.entry) history.unclaim(held.entry);
    this.#replay(held, entry);
    return true;
  }

  /** Sends a call although the script has not come to the last of the earlier writes, where that is safe. */
  #sendEarly(held: Held): boolean {
    const history = this.#history;
    const { call, retries } = held;
    if (held.entry || this.#hazard(call)) return false;
    let replaces = retries;
    const isAskedFor = call.isWrite && this.#options.isRepeated(call);
    if (history.nextWrite(call.server) && !isAskedFor) {
      if (call.isWrite) replaces ??= this.#mendedCall(call);
      if (
        call.isWrite ? !replaces || !history.isReady(replaces) : !this.#repeatedOn.has(call.server)
      )
        return false;
      // `repeat` has set this server's state up again. That holds unless the script comes to its old writes.
      if (!call.isWrite)
        for (const write of history.writesAhead(call.server)) this.#overtaken.add(write);
    }
    this.#send(held, replaces);
    return true;
  }

  /** The failed call that this one is the mended form of. */
  #mendedCall(call: Call): Entry | undefined {
    const history = this.#history;
    const failed = history
      .unclaimed()
      .filter((entry) => entry.server === call.server && this.#isMendable(entry))
      .filter((entry) => entry.tool === call.tool || entry.error?.code === "TOOL_NOT_FOUND");
    const entry = failed.findLast((one) => history.isReady(one));
    if (!entry) return undefined;
    // Several failures among other writes, as on each page of a crawl, each needed the state of its moment.
    const next = history.writeAfter(entry);
    if (failed.length > 1 && next && !isSameTool(next, call)) return undefined;
    const finished = history.writesAhead(call.server).filter((write) => isSameTool(write, call));
    const all = this.#journal.entries.filter(
      (one) => isSameTool(one, call) && one.id <= this.#lastId,
    );
    const hasReadings = Object.keys(this.#journal.readings).length > 0;
    const mayBeFinished =
      finished.some(({ start }) => start < endOf(entry)) ||
      isMoreLike(call.fields ?? [], { failed: entry, finished, all }, hasReadings);
    return mayBeFinished ? undefined : entry;
  }

  #isMendable({ state, isReported = false }: Entry): boolean {
    return (
      state === "unsent" ||
      state === "failed" ||
      (state === "unknown" && isReported && this.#options.isEdited)
    );
  }

  /** The earlier write that sending this one might repeat in another form. */
  #hazard(call: Call): Entry | undefined {
    if (!call.isWrite || this.#options.isRepeated(call)) return undefined;
    const [overtaken] = this.#overtaken;
    return (
      overtaken ??
      [...this.#doubts].find((entry) => isSameTool(entry, call)) ??
      this.#history.setAside.find(({ key }) => key === call.key)
    );
  }

  #whyStuck({ call }: Held): ToolRefusal {
    const hazard = this.#hazard(call);
    if (hazard?.state === "unknown") return inDoubt(hazard);
    return diverged(call, hazard ? [hazard] : this.#history.writesAhead(call.server));
  }

  #replay(held: Held, entry: Entry): void {
    this.#history.reach(entry);
    const isLost = entry.state === "finished" && !entry.result;
    if (isLost || this.#overtaken.has(entry)) {
      const error =
        entry.state === "unknown" || isLost ? inDoubt(entry) : diverged(held.call, [entry]);
      this.#settle(held, { action: "stop", error });
    } else this.#settle(held, { action: "replay", entry });
  }

  #send(held: Held, replaces: Entry | undefined): void {
    const { call } = held;
    const history = this.#history;
    if (replaces) history.claim(replaces);
    if (call.isWrite) history.noteWrite(call.server);
    else
      for (const doubt of this.#doubts)
        if (doubt.server === call.server) this.#overtaken.add(doubt);
    if (call.isWrite && this.#options.isRepeated(call)) {
      if (!this.#repeatedOn.has(call.server)) {
        for (const entry of history.setAside)
          if (entry.server === call.server) this.#journal.update(entry, { isSuperseded: true });
      }
      this.#repeatedOn.add(call.server);
    }
    this.#settle(held, { action: "send", replaces });
  }

  #settle(held: Held, decision: Decision): void {
    this.#held.delete(held);
    this.#progress++;
    held.resolve(decision);
  }
}

function isSameTool(a: Call, b: Call): boolean {
  return a.server === b.server && a.tool === b.tool;
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
