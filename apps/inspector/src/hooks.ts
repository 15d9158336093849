import { useEffect, useRef, useState } from "preact/hooks";
import { request } from "./api.js";
import type { Pulse } from "./protocol.js";

const RETRY_MS = 1000;
/** After a refresh, a view rests this many times as long as it took, to leave the server to agents. */
const REST_FACTOR = 10;
const MAX_REST_MS = 5000;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Keeps one request open for news, which is also how the server knows that a person is here. */
export function usePulse(): { pulse?: Pulse; isLost: boolean } {
  const [pulse, setPulse] = useState<Pulse>();
  const [isLost, setLost] = useState(false);
  useEffect(() => {
    void (async () => {
      for (let cursor = ""; ; ) {
        const next = await request<Pulse>(`pulse?after=${cursor}`).catch(() => undefined);
        cursor = next?.cursor ?? "";
        setLost(!next);
        if (next) setPulse(next);
        else await sleep(RETRY_MS);
      }
    })();
  }, []);
  return { pulse, isLost };
}

/** Fetches `path`, and again when `stamp` changes. Without a path it keeps what it has. */
export function useResource<T>(
  path: string | undefined,
  stamp: string,
  { isUrgent = false } = {},
): { data?: T; error?: string } {
  const [state, setState] = useState<{ data?: T; error?: string }>({});
  const turn = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    if (path === undefined) return;
    let isWanted = true;
    turn.current = turn.current.then(async () => {
      if (!isWanted) return;
      const start = performance.now();
      await request<T>(path).then(
        (data) => setState({ data }),
        (error: Error) => setState(({ data }) => ({ data, error: error.message })),
      );
      if (!isUrgent) await sleep(Math.min(MAX_REST_MS, (performance.now() - start) * REST_FACTOR));
    });
    return () => {
      isWanted = false;
    };
  }, [path, stamp, isUrgent]);
  return state;
}

/** `#tools?server=crm` is the view `tools` with a parameter. */
export function useRoute(): { view: string; params: URLSearchParams } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  const [view = "", query] = hash.slice(1).split("?");
  return { view, params: new URLSearchParams(query) };
}
