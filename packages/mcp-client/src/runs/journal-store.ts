import type { Collection, Store } from "@x/store";
import { LRUCache } from "lru-cache";
import { decrypt, digest, encrypt } from "../secrets.js";
import { Journal } from "./journal.js";

export interface JournalOptions {
  /** A folder for the journals, in place of the client's `store`. */
  directory?: string | undefined;
  /** Saves those of successful runs too, for a process that runs only one script. */
  saveAll?: boolean | undefined;
  /** Default: one hour. */
  lifeMs?: number | undefined;
}

const HOUR_MS = 3_600_000;
const MB = 1024 * 1024;

/** The journals of runs that need repair are in the store, where any process can resume them. */
export class JournalStore {
  readonly #saved: Promise<Collection>;
  readonly #saveAll: boolean;
  /** Successful runs, which are rarely resumed, and any that the store would not take. */
  readonly #local: LRUCache<string, Journal>;

  constructor(store: Store, { directory, saveAll = false, lifeMs = HOUR_MS }: JournalOptions = {}) {
    const options = { keys: /^[\da-f]{32}\.journal$/, lifeMs, maxEntries: 200, maxBytes: 256 * MB };
    this.#saved =
      directory === undefined
        ? Promise.resolve(store.collection("journals", options))
        : import("@x/store/files").then((files) =>
            files.createFileStore(directory).collection("", options),
          );
    this.#saveAll = saveAll;
    this.#local = new LRUCache({
      max: 200,
      maxSize: 8 * MB,
      sizeCalculation: ({ bytes }) => Math.min(bytes, 8 * MB),
      ttl: lifeMs,
      ttlAutopurge: true,
    });
  }

  /**
   * After `take`, nobody else finds the journal until it is saved again, so neither a second
   * resumption nor one after a crash can start from a record that lacks the latest calls.
   */
  async read(runId: string, how: "get" | "take"): Promise<Journal | undefined> {
    const bytes = await (await this.#saved)[how](keyOf(runId)).catch(() => undefined);
    const text = decrypt(runId, bytes);
    const journal = text === undefined ? this.#local.get(runId) : new Journal(JSON.parse(text));
    if (how === "take") this.#local.delete(runId);
    return journal;
  }

  /** Rejects if the store fails; the journal is then in this process only. */
  async save(runId: string, journal: Journal, needsRepair: boolean): Promise<void> {
    // Without a call, a run has nothing that a fresh one would repeat.
    if (!needsRepair && !(this.#saveAll && !journal.isEmpty)) {
      this.#local.set(runId, journal);
      return;
    }
    try {
      await (await this.#saved).set(keyOf(runId), encrypt(runId, JSON.stringify(journal)));
    } catch (error) {
      this.#local.set(runId, journal);
      throw error;
    }
  }
}

function keyOf(runId: string): string {
  return `${digest(runId)}.journal`;
}
