import { fetchTools } from "./tool-list.js";
import type { CallOptions, Connection, RawResult, Tool } from "./types.js";

/** A connected `Client` of `@modelcontextprotocol/sdk` 1.x or `@modelcontextprotocol/client` 2.x. */
export interface SdkClient {
  request(request: never, schema: never, options?: never): Promise<unknown>;
  callTool(params: never, options?: never): Promise<unknown>;
  getServerVersion(): { name: string } | undefined;
  readonly transport?: object | undefined;
  getProtocolEra?(): string | undefined;
}

/** Accepts any result, as a zod schema for 1.x and a Standard Schema for 2.x. */
const ANY_RESULT = {
  safeParse: (data: unknown) => ({ success: true, data }),
  "~standard": { version: 1, vendor: "mcp-script", validate: (value: unknown) => ({ value }) },
};
/** The SDK always sets a timer. The caller's signal is to be the only deadline. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const LIST_TIMEOUT_MS = 30_000;
/** 1.x reports a closed connection and a timeout with codes of this kind too. */
const LOCAL_ERROR_CODES = [-32000, -32001];

/**
 * Goes round the SDK's own validation, which drops a whole tool list over one bad schema,
 * and a result after the tool has run. The client stays its owner's to close.
 */
export function connectionFrom(client: SdkClient): Connection {
  let tools: Tool[] | undefined;
  let listing: Promise<Tool[]> | undefined;
  let isStale = false;
  let watched: object | undefined;

  /** A client has one handler for each notification, and that is its owner's. So listen below it. */
  function watchForChanges(): void {
    const transport: { onmessage?(...args: [{ method?: unknown }]): void } | undefined =
      client.transport;
    if (!transport || transport === watched) return;
    watched = transport;
    isStale = true;
    const { onmessage } = transport;
    transport.onmessage = (...args) => {
      if (args[0].method === "notifications/tools/list_changed") isStale = true;
      onmessage?.apply(transport, args);
    };
  }

  const request = (method: string, params: object, options: object) =>
    answered(client.request({ method, params } as never, ANY_RESULT as never, options as never));

  async function list(): Promise<Tool[]> {
    isStale = false;
    const fetched = await fetchTools((params) =>
      request("tools/list", params, { timeout: LIST_TIMEOUT_MS }),
    ).catch((error) => {
      isStale = true;
      throw error;
    });
    if (!tools || JSON.stringify(fetched) !== JSON.stringify(tools)) tools = fetched;
    return tools;
  }

  function send(name: string, args: unknown, options: object): Promise<RawResult> {
    const params = { name, arguments: args };
    if (client.getProtocolEra?.() !== "modern") return request("tools/call", params, options);
    // Only callTool sends the headers that revision 2026-07-28 derives from the input schema.
    const inputSchema = tools?.find((tool) => tool.name === name)?.inputSchema ?? {
      type: "object",
    };
    return answered(
      client.callTool(
        params as never,
        { ...options, toolDefinition: { name, inputSchema } } as never,
      ),
    );
  }

  return {
    get identity() {
      return client.getServerVersion()?.name ?? "";
    },
    knownTools: () => tools,
    async listTools({ refresh } = {}) {
      watchForChanges();
      if (tools && !refresh && !isStale && !listing) return tools;
      listing ??= list().finally(() => {
        listing = undefined;
      });
      return listing;
    },
    async callTool(name, args, { signal, onProgress }: CallOptions = {}) {
      signal?.throwIfAborted();
      // 1.x never removes its listener, and would later cancel requests that have finished.
      const own = new AbortController();
      const abort = () => own.abort(signal?.reason);
      signal?.addEventListener("abort", abort);
      try {
        return await send(name, args, {
          signal: own.signal,
          timeout: NO_TIMEOUT_MS,
          onprogress: onProgress,
        });
      } finally {
        signal?.removeEventListener("abort", abort);
      }
    },
  };
}

async function answered(reply: Promise<unknown>): Promise<RawResult> {
  try {
    return (await reply) as RawResult;
  } catch (error) {
    const { code, name } = error as { code?: unknown; name?: unknown };
    const isAnswer =
      typeof code === "number" &&
      !LOCAL_ERROR_CODES.includes(code) &&
      /^(Mcp|Protocol)Error$/.test(`${name}`);
    throw isAnswer ? Object.assign(error as Error, { rpcCode: code }) : error;
  }
}
