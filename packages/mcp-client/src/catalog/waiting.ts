import type { Catalog } from "./catalog.js";

export interface WaitOptions {
  /** Default: all. */
  servers?: readonly string[] | undefined;
  /** Also asks the servers that have a list already. */
  refresh?: boolean | undefined;
  /** Counts from when a server was asked, so a silent one is waited for only once. Default: no limit. */
  patienceMs?: number | undefined;
  /** Once any server has a list, the wait ends when no further one answers for this long. */
  quietMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** The one way to wait for tool lists. It gives the error of each server that failed or is late. */
export type WaitForTools = (options?: WaitOptions) => Promise<Map<string, Error>>;

export function createWaiter(catalog: Catalog): WaitForTools {
  const pending = new Map<string, { askedAt: number; listing: Promise<unknown> }>();

  function ask(server: string) {
    const request = pending.get(server) ?? {
      askedAt: performance.now(),
      listing: catalog.live(server, { refresh: true }).finally(() => pending.delete(server)),
    };
    pending.set(server, request);
    return request;
  }

  return (options = {}) => {
    const { servers = catalog.serverNames, refresh, patienceMs, quietMs, signal } = options;
    const wanted = servers.filter((server) => refresh || !catalog.known(server));
    const late = (server: string) =>
      new Error(`Server ${JSON.stringify(server)} has not answered yet.`);
    const problems = new Map(wanted.map((server) => [server, late(server)]));

    return new Promise((resolve) => {
      /** When each server was asked. */
      const waiting = new Map<string, number>();
      let answeredAt = wanted.length < servers.length ? performance.now() : undefined;
      let timer: NodeJS.Timeout | undefined;
      const end = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", end);
        waiting.clear();
        resolve(new Map(problems));
      };
      const endAt = (time: number) => {
        timer = setTimeout(end, Math.max(0, time - performance.now()));
      };
      const reconsider = () => {
        clearTimeout(timer);
        if (waiting.size === 0 || signal?.aborted) return end();
        if (quietMs !== undefined && answeredAt !== undefined) endAt(answeredAt + quietMs);
        else if (patienceMs !== undefined) endAt(Math.max(...waiting.values()) + patienceMs);
      };
      for (const server of wanted) {
        const { askedAt, listing } = ask(server);
        waiting.set(server, askedAt);
        const settled = (error?: Error) => {
          if (error) problems.set(server, error);
          else if (problems.delete(server)) answeredAt = performance.now();
          if (waiting.delete(server)) reconsider();
        };
        listing.then(() => settled(), settled);
      }
      signal?.addEventListener("abort", end);
      reconsider();
    });
  };
}
