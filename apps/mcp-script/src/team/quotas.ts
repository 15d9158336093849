import { randomInt } from "node:crypto";
import { digest } from "@x/mcp-client";
import { parseOrUndefined } from "@x/mcp-connection";
import type { Collection, Lock, Store } from "@x/store";
import { RequestError } from "../common/errors.js";
import type { Quota } from "./people.js";

const DAY_MS = 86_400_000;
const WINDOWS = [
  { key: "runsPerDay", ms: DAY_MS, unit: "day" },
  { key: "runsPerMinute", ms: 60_000, unit: "minute" },
] as const;
/** Longer than a dead holder keeps a lock. */
const LOCK_WAIT_MS = 15_000;

/** For each window: when its first run was, and how many there have been. */
type Counts = Partial<Record<string, [start: number, runs: number]>>;

/** One person's runs, counted over every process that shares the store. */
export class Quotas {
  readonly #store: Store;
  readonly #counts: Collection;
  readonly #id: string;
  /** This process's requests take turns, so that only one of them at a time waits for the lock. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(store: Store, name: string) {
    this.#store = store;
    this.#counts = store.collection("quotas", { lifeMs: DAY_MS });
    this.#id = digest(name);
  }

  /** Does the work, or throws a {@link RequestError} without starting it. */
  async within<Result>(quota: Quota, work: () => Promise<Result>): Promise<Result> {
    let place: Lock | undefined;
    try {
      try {
        if (quota.maxRunning !== undefined) place = await this.#takePlace(quota.maxRunning);
        if (WINDOWS.some(({ key }) => quota[key] !== undefined)) {
          const counting = this.#turn.then(() => this.#count(quota));
          this.#turn = counting.catch(() => {});
          await counting;
        }
      } catch (error) {
        if (error instanceof RequestError) throw error;
        const message = `Your quota cannot be checked, so nothing was run: ${(error as Error).message}`;
        throw new RequestError("STORE_UNAVAILABLE", message);
      }
      return await work();
    } finally {
      await place?.release().catch(() => {});
    }
  }

  /** A place is a lock, so that the runs of a process that dies give theirs up. */
  async #takePlace(places: number): Promise<Lock> {
    const first = randomInt(Math.max(1, places));
    for (let i = 0; i < places; i++) {
      const lock = await this.#store.lock(`running-${this.#id}-${(first + i) % places}`);
      if (lock) return lock;
    }
    throw exceeded(`${places} at a time`, 1000);
  }

  async #count(quota: Quota): Promise<void> {
    const addRun = (stored: Uint8Array | undefined) => withRun(stored, quota);
    if (this.#counts.update) return this.#counts.update(this.#id, addRun);
    const lock = await this.#store.lock(`quota-${this.#id}`, { waitMs: LOCK_WAIT_MS });
    if (!lock) throw new Error("another process is holding it.");
    try {
      await this.#counts.set(this.#id, addRun(await this.#counts.get(this.#id)));
    } finally {
      await lock.release().catch(() => {});
    }
  }
}

/** The counts with one more run, if there is room for it. */
function withRun(stored: Uint8Array | undefined, quota: Quota): string {
  const counts = (parseOrUndefined(stored) ?? {}) as Counts;
  const now = Date.now();
  for (const { key, ms, unit } of WINDOWS) {
    const before = counts[key];
    const [start, runs] = before && now < before[0] + ms ? before : [now, 0];
    if (runs >= (quota[key] ?? Number.POSITIVE_INFINITY))
      throw exceeded(`${quota[key]} a ${unit}`, start + ms - now);
    counts[key] = [start, runs + 1];
  }
  return JSON.stringify(counts);
}

function exceeded(limit: string, waitMs: number): RequestError {
  const seconds = Math.ceil(waitMs / 1000);
  const message = `Your quota of runs is ${limit}, so nothing was run. Try again in ${seconds} s.`;
  return new RequestError("QUOTA_EXCEEDED", message, seconds);
}
