import { isObject, type RawResult } from "@x/mcp-connection";
import type { CallErrorDetails, Readings, RunRequest } from "@x/script-runner";
import { digest } from "../secrets.js";

/** Beyond this, only small results are kept. The others' calls are on record, but cannot be replayed. */
const MAX_RESULT_BYTES = 64 * 1024 * 1024;
const SMALL_RESULT_BYTES = 4096;
const ENTRY_BYTES = 200;
/** A script can be refused without end, at no cost to its budget of calls. */
const MAX_UNSENT_ENTRIES = 10_000;

/** One call. */
export interface Entry {
  id: number;
  /** See {@link callKey}. */
  key: string;
  server: string;
  tool: string;
  /** Its tool is not marked read-only. */
  isWrite: boolean;
  /** `unsent` and `failed` certainly took no effect. `unknown` was sent, and may have. */
  state: "unsent" | "failed" | "unknown" | "finished";
  /** When the script made the call and when it got the outcome, by the journal's own counter. */
  start: number;
  end?: number | undefined;
  /** The start of a write's arguments, to show. */
  args?: string | undefined;
  /** Hashes of a write's single arguments, by which its mended form is recognised. */
  fields?: string[] | undefined;
  result?: RawResult | undefined;
  /** Why there is no result. */
  error?: { code: string; message: string; details: CallErrorDetails } | undefined;
  /** The tool itself reported a failure, and nothing in its words suggests a lost reply. */
  isReported?: boolean | undefined;
  /** A resumption with `repeat` has started over. This write still stands, but has no place in the order. */
  isSuperseded?: boolean | undefined;
}

export type Script = Pick<RunRequest, "code" | "language" | "defaultLanguage" | "input">;

/** Whose run it is, and where it was made. */
export interface Owner {
  caller: string;
  origin: string | undefined;
  /** The fingerprint of each server that was configured. Missing in a journal of format 1. */
  servers: Record<string, string> | undefined;
}

/** What the script has loaded and stored. A null takes a note back. */
type Notes = Record<string, string | null>;

/** A whole journal, or what has changed in one. */
export interface JournalData {
  script?: Script | undefined;
  owner?: Owner | undefined;
  readings: Readings;
  notes?: Notes | undefined;
  entries: Entry[];
  removed?: number[] | undefined;
}

/** The same for the same tool and arguments, whatever the order of their keys. */
export function callKey(server: string, tool: string, args: unknown): string {
  const text = JSON.stringify([server, tool, args], (_key, value) =>
    isObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return text.length > ENTRY_BYTES ? digest(text) : text;
}

export function mayHaveWritten({ isWrite, state }: Entry): boolean {
  return isWrite && (state === "finished" || state === "unknown");
}

/** The calls of one run and of every resumption of it, and the clock and random numbers that it saw. */
export class Journal {
  script: Script;
  owner: Owner;
  readonly readings: Readings = {};
  readonly notes: Notes = {};
  /** About what it takes in memory. */
  bytes = ENTRY_BYTES;
  readonly #entries = new Map<number, Entry>();
  #changes = { entries: new Set<Entry>(), removed: [] as number[], readings: {} as Readings };
  #newNotes: Notes = {};
  #exportedOwner: Owner | undefined;
  #counter = 0;
  #unsent = 0;

  constructor(script: Script, owner: Owner) {
    this.script = script;
    this.owner = owner;
  }

  get entries(): Entry[] {
    return [...this.#entries.values()];
  }

  tick(): number {
    return ++this.#counter;
  }

  add(call: Omit<Entry, "id" | "state">): Entry {
    const entry: Entry = { ...call, id: this.tick(), state: "unsent" };
    this.#entries.set(entry.id, entry);
    this.#changes.entries.add(entry);
    this.bytes += ENTRY_BYTES;
    return entry;
  }

  update(entry: Entry, fields: Partial<Entry>, resultBytes = 0): void {
    const fits = resultBytes <= SMALL_RESULT_BYTES || this.bytes + resultBytes <= MAX_RESULT_BYTES;
    Object.assign(entry, fields, !fits && { result: undefined });
    if (fits) this.bytes += resultBytes;
    if (this.#entries.has(entry.id)) this.#changes.entries.add(entry);
    if (entry.state === "unsent" && fields.error && this.#unsent++ >= MAX_UNSENT_ENTRIES) {
      this.#entries.delete(entry.id);
      this.#changes.entries.delete(entry);
    }
  }

  remove(entry: Entry): void {
    this.#entries.delete(entry.id);
    this.#changes.entries.delete(entry);
    this.#changes.removed.push(entry.id);
  }

  addReadings(fresh: Readings): void {
    appendReadings(this.readings, fresh);
    this.bytes += 40 * appendReadings(this.#changes.readings, fresh);
  }

  note(key: string, text: string | null): void {
    this.bytes += (text?.length ?? 0) - (this.notes[key]?.length ?? 0);
    this.notes[key] = this.#newNotes[key] = text;
  }

  /** All of the journal, or what has changed since the last call. */
  export(isWhole: boolean): JournalData {
    const { entries, removed, readings } = this.#changes;
    this.#changes = { entries: new Set(), removed: [], readings: {} };
    const newNotes = this.#newNotes;
    this.#newNotes = {};
    const { script, owner, notes } = this;
    if (isWhole) return { script, owner, readings: this.readings, notes, entries: this.entries };
    const newOwner = owner === this.#exportedOwner ? undefined : owner;
    this.#exportedOwner = owner;
    return { owner: newOwner, readings, notes: newNotes, entries: [...entries], removed };
  }

  /** `bytes` is the size of the data's text. */
  import({ owner, readings, notes, entries, removed = [] }: JournalData, bytes: number): void {
    if (owner) this.owner = owner;
    appendReadings(this.readings, readings);
    Object.assign(this.notes, notes);
    for (const entry of entries) {
      this.#entries.set(entry.id, entry);
      this.#counter = Math.max(this.#counter, entry.id, Math.ceil(entry.end ?? 0));
    }
    for (const id of removed) this.#entries.delete(id);
    this.bytes += bytes;
  }
}

function appendReadings(target: Readings, fresh: Readings): number {
  let count = 0;
  for (const [source, values] of Object.entries(fresh) as [keyof Readings, (number | string)[]][]) {
    target[source] ??= [];
    for (const value of values) target[source].push(value);
    count += values.length;
  }
  return count;
}
