import { type Entry, type Journal, mayHaveWritten } from "../journal/journal.js";

/** A call that never ended overlaps everything that began after it. */
export const endOf = (entry: Entry): number => entry.end ?? Number.MAX_SAFE_INTEGER;

const isFinishedWrite = ({ isWrite, state }: Entry): boolean => isWrite && state === "finished";

/** Entries in order of their end, of which the first that is still open can be had cheaply. */
class Line {
  readonly entries: Entry[] = [];
  #next = 0;

  first(isOpen: (entry: Entry) => boolean): Entry | undefined {
    let entry = this.entries[this.#next];
    while (entry && !isOpen(entry)) entry = this.entries[++this.#next];
    return entry;
  }
}

/**
 * The calls of a run's earlier attempts, and how far through them the resumed script has come.
 * One call is *before* another if it had ended when the other started. Otherwise they overlap, and
 * the server could have handled them in either order.
 */
export class History {
  /** Writes that `repeat` names, or that an earlier `repeat` has superseded. They are never replayed. */
  readonly setAside: Entry[] = [];
  readonly #all: Entry[] = [];
  readonly #byKey = new Map<string, Entry[]>();
  readonly #unclaimedByKey = new Map<string, Entry[]>();
  readonly #claimed = new Set<Entry>();
  readonly #reached = new Set<Entry>();
  /** What has finished, in the order in which the script got it. */
  readonly #replies = new Line();
  readonly #writes = new Line();
  readonly #writesByServer = new Map<string, Line>();
  /** By server: the latest start among the writes that the script has reached. */
  readonly #position = new Map<string, number>();
  #skippedUpTo = 0;

  /** Removes from the journal the reads that are to be made again. */
  constructor(journal: Journal, isRepeated: (entry: Entry) => boolean) {
    const entries = journal.entries.sort((a, b) => a.start - b.start);
    const isAside = (entry: Entry) => entry.isSuperseded || isRepeated(entry);
    const lastWrite = entries.findLast((entry) => isFinishedWrite(entry) && !isAside(entry));
    for (const entry of entries) {
      const isNeeded = entry.isWrite || endOf(entry) < (lastWrite?.start ?? 0);
      if (!isNeeded) journal.remove(entry);
      else if (!isAside(entry)) this.#all.push(entry);
      else if (mayHaveWritten(entry)) this.setAside.push(entry);
    }
    for (const entry of this.#all) {
      const sameKey = this.#byKey.get(entry.key) ?? [];
      this.#byKey.set(entry.key, sameKey);
      sameKey.push(entry);
    }
    for (const [key, sameKey] of this.#byKey) this.#unclaimedByKey.set(key, [...sameKey]);
    for (const entry of this.#all.toSorted((a, b) => endOf(a) - endOf(b))) {
      if (entry.state === "finished") this.#replies.entries.push(entry);
      if (!isFinishedWrite(entry)) continue;
      const line = this.#writesByServer.get(entry.server) ?? new Line();
      this.#writesByServer.set(entry.server, line);
      line.entries.push(entry);
      this.#writes.entries.push(entry);
    }
  }

  /** The entries of one key, in the order of their start. */
  of(key: string): readonly Entry[] {
    return this.#byKey.get(key) ?? [];
  }

  /** Those that no call of this attempt stands for: of one key, or all. */
  unclaimed(key?: string): readonly Entry[] {
    if (key !== undefined) return this.#unclaimedByKey.get(key) ?? [];
    return this.#all.filter((entry) => !this.#claimed.has(entry));
  }

  claim(entry: Entry): void {
    if (this.#claimed.has(entry)) return;
    this.#claimed.add(entry);
    const sameKey = this.#unclaimedByKey.get(entry.key);
    sameKey?.splice(sameKey.indexOf(entry), 1);
  }

  unclaim(entry: Entry): void {
    if (this.#claimed.delete(entry)) this.#unclaimedByKey.get(entry.key)?.unshift(entry);
  }

  /** The script has got this entry's outcome. Replies that came before it are no longer waited for. */
  reach(entry: Entry): void {
    this.#reached.add(entry);
    if (entry.state === "finished") this.#skippedUpTo = Math.max(this.#skippedUpTo, endOf(entry));
    if (isFinishedWrite(entry)) this.noteWrite(entry.server, entry.start);
  }

  hasReached(entry: Entry): boolean {
    return this.#reached.has(entry);
  }

  /** A write that is made now comes after everything in the journal. */
  noteWrite(server: string, start = Number.POSITIVE_INFINITY): void {
    this.#position.set(server, Math.max(this.#position.get(server) ?? 0, start));
  }

  /** The reply that the earlier script got next. */
  nextReply(): Entry | undefined {
    return this.#replies.first((entry) => endOf(entry) > this.#skippedUpTo);
  }

  /** The first finished write that the script has yet to reach, on one server or on any. */
  nextWrite(server?: string): Entry | undefined {
    const line = server === undefined ? this.#writes : this.#writesByServer.get(server);
    return line?.first((entry) => !this.#reached.has(entry));
  }

  writesAhead(server: string): Entry[] {
    return this.#writesByServer.get(server)?.entries.filter((one) => !this.#reached.has(one)) ?? [];
  }

  /** The write that the earlier script went on to finish after this call, if any. */
  writeAfter(entry: Entry): Entry | undefined {
    return this.#writes.entries.find(({ start }) => start > endOf(entry));
  }

  /** Whether the script has reached every write to the entry's server that was before it. */
  isReady(entry: Entry): boolean {
    const next = this.nextWrite(entry.server);
    return !next || endOf(next) > entry.start;
  }

  /** Whether the script has reached or made a write to the entry's server that was after it. */
  isPast(entry: Entry): boolean {
    return (this.#position.get(entry.server) ?? 0) > endOf(entry);
  }
}
