import { Catalog } from "./catalog.js";
import { asFault, cancelled, oneLine, toUpstreamError } from "./errors.js";
import { fingerprintOf, identityOf } from "./identity.js";
import { completeCall } from "./input-rounds.js";
import type { JsonObject } from "./json.js";
import { paramHeaders } from "./param-headers.js";
import { Scrubber } from "./secrets.js";
import { storeOf } from "./state.js";
import { closed, type Live, Supervisor } from "./supervisor.js";
import type { CallOptions, ServerSpec, Upstream, UpstreamOptions } from "./types.js";
import { untilAborted } from "./waiting.js";
import type { Context } from "./wire.js";

const HEADER_MISMATCH = -32020;

async function callModern(live: Live, params: JsonObject, options: CallOptions) {
  let headers: Record<string, string> | undefined;
  if (live.wire.kind === "http") {
    // If the list cannot be had, the call may still work, and otherwise reports its own failure.
    const listing = live.tools.get().catch(() => []);
    const tool = (await untilAborted(options.signal, listing)).find((t) => t.name === params.name);
    headers = paramHeaders(tool?.inputSchema, params.arguments);
  }
  const send = (more?: JsonObject) =>
    live.requests.send("tools/call", { ...params, ...more }, { ...options, headers });
  try {
    return await completeCall(await send(), send, options, live.connection.signal);
  } catch (error) {
    if (asFault(error).facts.rpcCode === HEADER_MISMATCH) live.tools.invalidate();
    throw error;
  }
}

/** Starts nothing and loads no SDK until tools are listed or called. */
export function createUpstream(
  name: string,
  spec: ServerSpec,
  { onLog, ...options }: UpstreamOptions = {},
): Upstream {
  const scrubber = new Scrubber(spec);
  const log = (line: string) => onLog?.(oneLine(scrubber.scrub(line)));
  const context: Context = { ...options, store: storeOf(options), name, scrubber, log };
  const identity = identityOf(spec);
  const catalog = new Catalog(spec, identity, context);
  const supervisor = new Supervisor(spec, context, catalog);

  const underWay = new Set<Promise<unknown>>();
  let isClosing = false;

  function use<T>(signal: AbortSignal | undefined, work: (live: Live) => Promise<T>) {
    if (isClosing) {
      return Promise.reject(toUpstreamError(name, closed().with({ unsent: true }), scrubber));
    }
    const result: Promise<T> = attempt(signal, work).finally(() => underWay.delete(result));
    underWay.add(result);
    return result;
  }

  async function attempt<T>(signal: AbortSignal | undefined, work: (live: Live) => Promise<T>) {
    for (let first = true; ; first = false) {
      let live = supervisor.live;
      try {
        if (signal?.aborted) throw cancelled(signal, true);
        live ??= await untilAborted(signal, supervisor.connect());
        return await work(live);
      } catch (error) {
        const fault = asFault(error);
        if (live) supervisor.noteFailure(live, fault);
        // The connection had ended unnoticed and nothing ran, so sending it anew is no replay.
        if (first && fault.facts.fatal && fault.facts.unsent) continue;
        throw toUpstreamError(name, fault, scrubber);
      }
    }
  }

  return {
    identity,
    fingerprint: fingerprintOf(spec),
    get formerIdentity() {
      return catalog.formerIdentity;
    },
    knownTools: () => catalog.tools,
    onToolsChanged: (listener) => catalog.subscribe(listener),
    listTools: ({ signal } = {}) => use(signal, (live) => untilAborted(signal, live.tools.get())),
    callTool: (tool, args, callOptions = {}) =>
      use(callOptions.signal, async (live) => {
        const params = { name: tool, arguments: args ?? {} };
        const result = await (live.session.envelope
          ? callModern(live, params, callOptions)
          : live.requests.send("tools/call", params, callOptions));
        supervisor.noteSuccess(live);
        return result;
      }),
    status() {
      const { state, restarts, fault, live } = supervisor;
      const { protocolVersion, instructions } = live?.session ?? {};
      return {
        state,
        restarts,
        ...(fault && { error: toUpstreamError(name, fault, scrubber).message }),
        ...(protocolVersion !== undefined && { protocolVersion }),
        ...(instructions !== undefined && { instructions }),
      };
    },
    async close({ drain = false } = {}) {
      isClosing = true;
      if (drain) await Promise.allSettled(underWay);
      await supervisor.close();
      await catalog.saved;
    },
  };
}
