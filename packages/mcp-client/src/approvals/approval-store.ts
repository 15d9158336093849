import { isObject, parseOrUndefined } from "@x/mcp-connection";
import type { Collection, Store } from "@x/store";
import { digest, newSecretId } from "../secrets.js";
import type { ApprovalRequest, ApprovalScope, SettledRequest, StandingApproval } from "./types.js";

const FORMAT_VERSION = 1;
const DAY_MS = 86_400_000;
const REQUESTS = { lifeMs: DAY_MS, maxEntries: 1000, maxBytes: 256 * 2 ** 20 };
const SHOWN_SETTLED = 20;

export type Decision = ApprovalScope | "declined";

/** The keys under which one call looks for a person's decision. */
export interface GrantKeys {
  /** This very call. What is found there is used up. */
  call: string;
  /** Its tool, in this run of this script. A direct call has none. */
  run?: string | undefined;
  /** Its tool, for this caller on this server. */
  standing: string;
  /** A hash of the tool's definition. */
  definition: string;
  /** An `ask` rule covers it. What was approved for good before there was such a rule no longer is. */
  isByRule: boolean;
}

type Filed = ApprovalRequest & { keys: GrantKeys[] };
type Standing = StandingApproval & Pick<GrantKeys, "definition" | "isByRule">;

/** The requests that wait for a person, and what people have approved, for all processes on a store. */
export class ApprovalStore {
  readonly #waiting: Collection;
  readonly #settled: Collection;
  readonly #grants: Collection;
  readonly #standing: Collection;

  /** Ends the key of all that this view may see. */
  readonly #suffix: string;

  /** With `caller`, the lists have only that caller's, and nothing else can be answered or revoked. */
  constructor(store: Store, caller?: string) {
    this.#suffix = caller === undefined ? "" : suffixOf(caller);
    this.#waiting = store.collection("approvals-waiting", REQUESTS);
    this.#settled = store.collection("approvals-settled", { ...REQUESTS, maxEntries: 100 });
    this.#grants = store.collection("approvals-granted", { lifeMs: DAY_MS, maxEntries: 10_000 });
    this.#standing = store.collection("approvals");
  }

  /** Oldest first. `run` is a `runId`, or the start of a request's `run`. */
  async waiting(run?: string): Promise<ApprovalRequest[]> {
    const isWanted = (id: string) =>
      run === undefined || id.startsWith(digest(run)) || (run.length >= 8 && id.startsWith(run));
    const found = await this.#readAll<Filed>(this.#waiting, isWanted);
    return found.map(({ keys: _keys, ...request }) => request);
  }

  /** The latest few, newest first. */
  async settled(): Promise<SettledRequest[]> {
    return (await this.#readAll<SettledRequest>(this.#settled)).reverse().slice(0, SHOWN_SETTLED);
  }

  /** Changes whenever one of the three lists does. */
  async summary(): Promise<{ waiting: number; stamp: string }> {
    const lists = await Promise.all(
      [this.#waiting, this.#settled, this.#standing].map((each) => this.#keysOf(each)),
    );
    return { waiting: lists[0]?.length ?? 0, stamp: digest(JSON.stringify(lists)) };
  }

  /** False if the request is no longer waiting. Of several answers, only the first counts. */
  async answer(id: string, answer: SettledRequest["answer"]): Promise<boolean> {
    const filed = this.#owns(id) && decode<Filed>(await this.#waiting.take(id));
    if (!filed) return false;
    const { keys, ...request } = filed;
    if (answer !== "withdrawn") {
      await this.keep(filed, answer);
      // The calls that were shown stay approved if the script is corrected.
      await Promise.all(keys.map(({ call }) => this.#grants.set(call, answer)));
    }
    await this.#settled.set(id, encode({ ...request, answer }));
    return true;
  }

  async standing(): Promise<StandingApproval[]> {
    const found = await this.#readAll<Standing>(this.#standing);
    return found.map(({ id, server, tool, caller, time }) => ({ id, server, tool, caller, time }));
  }

  async revoke(id: string): Promise<void> {
    if (this.#owns(id)) await this.#standing.delete(id);
  }

  // The rest is for the runs that ask.

  /** Gives the request's id. */
  async file(request: Omit<Filed, "id" | "time">): Promise<string> {
    const id = `${request.run}-${newSecretId()}${suffixOf(request.caller)}`;
    await this.#waiting.set(id, encode({ ...request, id, time: new Date().toISOString() }));
    return id;
  }

  /** Resolves with the request's answer, or with nothing once `signal` aborts. */
  answerTo(id: string, signal: AbortSignal): Promise<SettledRequest["answer"] | undefined> {
    return new Promise((resolve) => {
      const look = async () => {
        const settled = decode<SettledRequest>(await this.#settled.get(id).catch(() => undefined));
        if (!settled && !signal.aborted) return;
        stopWatching();
        signal.removeEventListener("abort", look);
        resolve(settled?.answer);
      };
      const stopWatching = this.#settled.watch(look);
      signal.addEventListener("abort", look);
      void look();
    });
  }

  /** Stores as much of a decision as outlives the request in which it was made. */
  async keep(
    { calls, keys, caller }: Pick<Filed, "calls" | "keys" | "caller">,
    decision: Decision,
  ): Promise<void> {
    if (decision === "call" || decision === "declined") return;
    const time = new Date().toISOString();
    const tools = new Map(keys.map((key, i) => [key.standing, { ...key, ...calls[i] }]));
    for (const [id, { run, server, tool, definition, isByRule }] of tools) {
      if (decision === "always")
        await this.#standing.set(
          id,
          encode({ id, server, tool, caller, time, definition, isByRule }),
        );
      else if (run) await this.#grants.set(run, decision);
    }
  }

  /** What a person has decided about this call, if anything. */
  async find(keys: GrantKeys): Promise<Decision | undefined> {
    const granted =
      (await this.#grants.take(keys.call)) ?? (keys.run && (await this.#grants.get(keys.run)));
    const decision = granted ? (new TextDecoder().decode(granted) as Decision) : undefined;
    // "Always" holds only until it is revoked.
    if (decision && decision !== "always") return decision;
    const standing = decode<Standing>(await this.#standing.get(keys.standing));
    if (standing?.definition === keys.definition && (standing.isByRule || !keys.isByRule))
      return "always";
    if (standing && standing.definition !== keys.definition) await this.revoke(keys.standing);
    return undefined;
  }

  /** Drops a run's waiting requests and, once it has finished, what it was granted. */
  async forget(run: string, isFinished: boolean): Promise<void> {
    for (const collection of isFinished ? [this.#waiting, this.#grants] : [this.#waiting]) {
      const keys = (await collection.keys()).filter((key) => key.startsWith(run));
      await Promise.all(keys.map((key) => collection.delete(key)));
    }
  }

  #owns(id: string): boolean {
    return /^[a-z\d][a-z\d-]{0,99}$/.test(id) && id.endsWith(this.#suffix);
  }

  async #keysOf(collection: Collection): Promise<string[]> {
    return (await collection.keys()).filter((key) => this.#owns(key));
  }

  async #readAll<Value extends { time: string }>(
    collection: Collection,
    isWanted: (key: string) => boolean = () => true,
  ): Promise<Value[]> {
    const keys = (await this.#keysOf(collection)).filter(isWanted);
    const values = await Promise.all(
      keys.map(async (key) => decode<Value>(await collection.get(key))),
    );
    return values.flatMap((value) => value ?? []).sort((a, b) => a.time.localeCompare(b.time));
  }
}

/** Keys end with their caller's hash, so that a list can be narrowed without reading it. */
export const suffixOf = (caller: string) => `-${digest(caller)}`;

const encode = (value: object) => JSON.stringify({ version: FORMAT_VERSION, value });

function decode<Value>(bytes: Uint8Array | undefined): Value | undefined {
  const stored = parseOrUndefined(bytes);
  return isObject(stored) && stored.version === FORMAT_VERSION
    ? (stored.value as Value)
    : undefined;
}
