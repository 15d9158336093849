import { type Tool, ToolCache } from "@x/mcp-connection";
import { createContext } from "./context.js";
import { asFault, cancelled, closed, Fault, messageOf, toUpstreamError } from "./errors.js";
import { fingerprintOf, identityOf } from "./identity.js";
import type { Session } from "./session/session.js";
import { Supervisor } from "./session/supervisor.js";
import { storedCatalog } from "./stored-catalog.js";
import type { ServerSpec, Upstream, UpstreamOptions } from "./types.js";
import { untilAborted } from "./waiting.js";

const HEADER_MISMATCH = -32020;
const RELIST_MS = { first: 20, most: 30_000 };

/** Starts nothing until tools are listed or called. */
export function createUpstream(
  name: string,
  spec: ServerSpec,
  options: UpstreamOptions = {},
): Upstream {
  const context = createContext(name, spec, options);
  const { scrubber, log } = context;
  const identity = identityOf(spec);
  const catalog = storedCatalog(spec, identity, context);
  const listeners = new Set<(tools: Tool[]) => void>();
  const underWay = new Set<Promise<unknown>>();
  let isClosing = false;
  let isRelistDue = false;
  let relistMs = RELIST_MS.first;

  const supervisor = new Supervisor(spec, context, {
    // At once, so that even a run of one call leaves a fresh catalog behind.
    onStart() {
      tools.expire();
      void listInBackground();
    },
    onDown: () => tools.expire(),
    onToolsChanged: relistSoon,
  });
  const { timeoutMs } = supervisor;

  const tools: ToolCache = new ToolCache({
    async fetchPage(params, signal) {
      const { session, fault = closed() } = supervisor;
      if (!session) throw fault.with({ sent: false, fatal: true });
      return session.request("tools/list", params, { signal }).catch((error) => {
        if (!signal.aborted) throw error;
        const message = `did not list its tools in ${timeoutMs} ms`;
        throw session.explain(new Fault("START_TIMEOUT", message));
      });
    },
    timeoutMs,
    // A process cannot be replaced without our noticing.
    maxAgeMs: spec.transport === "stdio" ? Number.POSITIVE_INFINITY : undefined,
    hearsChanges: () => supervisor.session?.hearsChanges ?? false,
    stored: catalog.read,
    onChange(list) {
      relistMs = RELIST_MS.first;
      catalog.save(list);
      for (const listener of [...listeners]) {
        try {
          listener(list);
        } catch (error) {
          log(`could not report changed tools: ${messageOf(error)}`);
        }
      }
    },
    log,
  });

  async function listInBackground(): Promise<void> {
    await tools.get().catch((error) => {
      if (supervisor.session) log(`listing tools failed: ${messageOf(error)}`);
    });
  }

  /** The delay doubles until the list really changes: some servers announce a change at every listing. */
  function relistSoon(): void {
    tools.expire();
    if (isRelistDue) return;
    isRelistDue = true;
    setTimeout(async () => {
      await tools.idle();
      isRelistDue = false;
      relistMs = Math.min(relistMs * 2, RELIST_MS.most);
      await listInBackground();
    }, relistMs).unref();
  }

  async function attempt<T>(signal: AbortSignal | undefined, work: (on: Session) => Promise<T>) {
    for (let first = true; ; first = false) {
      try {
        if (first && isClosing) throw closed().with({ sent: false });
        if (signal?.aborted) throw cancelled(signal, false);
        return await work(supervisor.session ?? (await untilAborted(signal, supervisor.connect())));
      } catch (error) {
        const { fatal, sent } = asFault(error).facts;
        // The session had ended unnoticed and nothing ran, so sending it anew is no replay.
        if (!(first && fatal && sent === false)) throw toUpstreamError(name, error, scrubber);
      }
    }
  }

  function use<T>(signal: AbortSignal | undefined, work: (on: Session) => Promise<T>): Promise<T> {
    const result: Promise<T> = attempt(signal, work).finally(() => underWay.delete(result));
    underWay.add(result);
    return result;
  }

  /** Revision 2026-07-28 over HTTP repeats some arguments as headers, and the schema says which. */
  async function inputSchemaOf(tool: string, signal: AbortSignal | undefined) {
    // If the list cannot be had, the call may still work, and otherwise reports its own failure.
    const listing = tools.get().catch(() => tools.known);
    return (await untilAborted(signal, listing))?.find((each) => each.name === tool)?.inputSchema;
  }

  return {
    identity,
    sendsLongIntegers: true,
    fingerprint: fingerprintOf(spec),
    get formerIdentity() {
      return catalog.formerIdentity();
    },
    knownTools: () => tools.known,
    onToolsChanged(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    listTools: ({ signal, refresh } = {}) =>
      use(signal, () => untilAborted(signal, tools.get({ refresh }))),
    callTool: (tool, args, callOptions = {}) =>
      use(callOptions.signal, async (session) => {
        const needsSchema = session.info.isModern && session.wire.kind === "http";
        const inputSchema = needsSchema && (await inputSchemaOf(tool, callOptions.signal));
        const params = { name: tool, arguments: args ?? {} };
        try {
          return await session.request("tools/call", params, { ...callOptions, inputSchema });
        } catch (error) {
          if (asFault(error).rpcCode === HEADER_MISMATCH) relistSoon();
          throw error;
        }
      }),
    status() {
      const { state, restarts, fault, session } = supervisor;
      const { protocolVersion, instructions } = session?.info ?? {};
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
      await catalog.saved();
    },
  };
}
