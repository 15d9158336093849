import { Journal } from "./journal.js";
import { JournalFiles } from "./journal-files.js";
import { Recent } from "./recent.js";

export interface JournalOptions {
  /** Where the journals of failed runs go, so that another process can resume them. */
  directory?: string | undefined;
  /** Saves those of successful runs there too, for a process that runs only one script. */
  saveAll?: boolean | undefined;
  /** Default: one hour. */
  lifeMs?: number | undefined;
}

const HOUR_MS = 3_600_000;
const MB = 1024 * 1024;

export class JournalStore {
  readonly #files: JournalFiles | undefined;
  readonly #saveAll: boolean;
  /** Apart, so that a stream of successes cannot push out the run that someone is repairing. */
  readonly #succeeded: Recent<Journal>;
  readonly #failed: Recent<Journal>;

  constructor({ directory, saveAll = false, lifeMs = HOUR_MS }: JournalOptions = {}) {
    this.#files = directory === undefined ? undefined : new JournalFiles(directory, lifeMs);
    this.#saveAll = saveAll;
    this.#succeeded = new Recent({ maxEntries: 200, maxBytes: 8 * MB, lifeMs });
    this.#failed = new Recent({ maxEntries: 200, maxBytes: 64 * MB, lifeMs });
  }

  /** The file comes first: another process may have resumed the run since. */
  async peek(runId: string): Promise<Journal | undefined> {
    const data = await this.#files?.read(runId);
    return data ? new Journal(data) : this.#inMemory(runId);
  }

  /**
   * Nobody else finds the journal until it is saved again, so neither a second resumption nor one
   * after a crash can start from a record that lacks the latest calls.
   */
  async take(runId: string): Promise<Journal | undefined> {
    const data = await this.#files?.take(runId);
    const journal = data ? new Journal(data) : this.#inMemory(runId);
    this.#forget(runId);
    return journal;
  }

  /** Rejects if the file cannot be written; the journal is then in memory only. */
  async save(runId: string, journal: Journal, needsRepair: boolean): Promise<void> {
    (needsRepair ? this.#failed : this.#succeeded).set(runId, journal, journal.bytes);
    // Without a call, a run has nothing that a fresh one would repeat.
    if (!this.#files || !(needsRepair || (this.#saveAll && !journal.isEmpty))) return;
    await this.#files.write(runId, journal.toJSON());
    this.#forget(runId);
  }

  #inMemory(runId: string): Journal | undefined {
    return this.#failed.get(runId) ?? this.#succeeded.get(runId);
  }

  #forget(runId: string): void {
    this.#failed.delete(runId);
    this.#succeeded.delete(runId);
  }
}
