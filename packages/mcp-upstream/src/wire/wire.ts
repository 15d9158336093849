import type { TransportSendOptions } from "@modelcontextprotocol/client";
import { Fault } from "./errors.js";
import type { JsonObject } from "./json.js";
import type { Scrubber } from "./secrets.js";
import type { UpstreamOptions } from "./types.js";

/** Room for a 64 MB result sent as both text and structured content, with escapes. */
export const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;

export const tooLarge = (): Fault =>
  new Fault("TOO_LARGE", `sent a message over the limit of ${MAX_MESSAGE_BYTES / 2 ** 20} MiB`);

export const DEFAULT_CLIENT_INFO = { name: "mcp-script", version: "0.0.0" };

/** What every layer knows about the server it works for. */
export interface Context extends Omit<UpstreamOptions, "onLog"> {
  name: string;
  scrubber: Scrubber;
  log(line: string): void;
}

export interface WireEvents {
  /** `cause` is the id of our request on whose own stream the message came, if it has one. */
  onMessage(message: JsonObject, cause?: number): void;
  onLost(fault: Fault): void;
}

export interface Outgoing {
  message: JsonObject & { id: number };
  headers: Record<string, string> | undefined;
  /** No answer will come. Never called before `request` has returned. */
  fail(fault: Fault): void;
}

/** Carries JSON-RPC messages to one server process or session. */
export interface Wire {
  readonly kind: "stdio" | "http" | "sse";
  /** Sends any message. Rejects as the SDK's transports do; `explain` translates. */
  send(message: JsonObject, options?: TransportSendOptions): Promise<void>;
  /**
   * Sends one of our requests. If it gets its own stream, returns the way to close that.
   * Throws only for a message that is not JSON.
   */
  request(outgoing: Outgoing): (() => void) | undefined;
  setProtocolVersion?(version: string): void;
  /** Adds what the wire knows to an error. */
  explain(error: unknown): Fault;
  close(): Promise<void>;
}
