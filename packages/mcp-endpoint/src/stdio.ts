import type { Readable, Writable } from "node:stream";
import { StdioServerTransport, serveStdio as serveSdk } from "@modelcontextprotocol/server/stdio";
import { createServer } from "./server.js";
import type { EndpointOptions } from "./types.js";

export interface StdioStreams {
  input: Readable;
  output: Writable;
}

export interface StdioEndpoint {
  /** Resolves at end of input or after `close`, with running calls aborted. */
  closed: Promise<void>;
  close(): Promise<void>;
}

const MAX_MESSAGE_BYTES = 128 * 2 ** 20;

export function serveStdio(options: EndpointOptions, streams?: StdioStreams): StdioEndpoint {
  const transport = new StdioServerTransport(streams?.input, streams?.output, {
    maxBufferSize: MAX_MESSAGE_BYTES,
  });
  const handle = serveSdk(() => createServer(options), {
    transport,
    onerror: (error) => options.onError?.(error),
  });
  const closeServer = transport.onclose;
  const closed = new Promise<void>((resolve) => {
    transport.onclose = () => {
      closeServer?.();
      resolve();
    };
  });
  return { closed, close: () => handle.close() };
}
