import type { RawResult } from "@x/mcp-connection";
import type { RunRequest } from "@x/script-runner";
import { digest } from "../secrets.js";

/** Results beyond this are recorded as finished, but cannot be replayed. */
const MAX_RESULT_BYTES = 64 * 1024 * 1024;
const ENTRY_BYTES = 200;

/** A call that has taken effect, or may have. One that failed is left out, so it is tried again. */
export interface Entry {
  state: "finished" | "unknown";
  result?: RawResult;
  /** `server.tool`, unless the tool is read-only. */
  writer?: string | undefined;
}

export type Script = Pick<RunRequest, "code" | "language" | "defaultLanguage" | "input">;

export interface JournalData {
  script: Script;
  bytes: number;
  /** By {@link callKey}, in the order in which the calls were made. */
  entries: [key: string, entries: Entry[]][];
}

/** The same for the same tool and arguments, whatever the order of their keys. */
export function callKey(server: string, tool: string, args: unknown): string {
  const text = JSON.stringify([server, tool, args], (_key, value) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return text.length > ENTRY_BYTES ? digest(text) : text;
}

/** The calls of one run, and of every resumption of it. */
export class Journal {
  script: Script;
  #bytes: number;
  readonly #entries: Map<string, Entry[]>;

  constructor({ script, bytes, entries }: JournalData) {
    this.script = script;
    this.#bytes = bytes;
    this.#entries = new Map(entries);
  }

  static empty(script: Script = { code: "" }): Journal {
    return new Journal({ script, bytes: 0, entries: [] });
  }

  get bytes(): number {
    return this.#bytes + this.script.code.length + sizeOf(this.script.input) + ENTRY_BYTES;
  }

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  /** Returns a function that gives each of the entries so far once, in order. A write in doubt stays. */
  reader(): (key: string) => Entry | undefined {
    const unread = new Map([...this.#entries].map(([key, entries]) => [key, entries.toReversed()]));
    return (key) => {
      const entry = unread.get(key)?.at(-1);
      // Otherwise a retry loop would get past the refusal to repeat it.
      return entry?.writer && !entry.result ? entry : unread.get(key)?.pop();
    };
  }

  writes(): Entry[] {
    return [...this.#entries.values()].flat().filter(({ writer }) => writer !== undefined);
  }

  begin(key: string, writer: string | undefined): Entry {
    const entry: Entry = { state: "unknown", writer };
    const entries = this.#entries.get(key);
    if (entries) entries.push(entry);
    else this.#entries.set(key, [entry]);
    this.#bytes += ENTRY_BYTES;
    return entry;
  }

  finish(entry: Entry, result: RawResult, bytes: number): void {
    entry.state = "finished";
    if (this.#bytes + bytes > MAX_RESULT_BYTES) return;
    entry.result = result;
    this.#bytes += bytes;
  }

  forget(key: string, entry: Entry): void {
    const entries = this.#entries.get(key) ?? [];
    const index = entries.lastIndexOf(entry);
    if (index !== -1) entries.splice(index, 1);
  }

  toJSON(): JournalData {
    return { script: this.script, bytes: this.#bytes, entries: [...this.#entries] };
  }
}

function sizeOf(input: unknown): number {
  try {
    return JSON.stringify(input)?.length ?? 0;
  } catch {
    // The run has refused it already.
    return 0;
  }
}
