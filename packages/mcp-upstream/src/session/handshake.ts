import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  Client,
  type JSONRPCMessage,
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  type Transport,
} from "@modelcontextprotocol/client";
import { Fault } from "./errors.js";
import type { JsonObject } from "./json.js";
import { serverError } from "./requests.js";
import type { ServerSpec } from "./types.js";
import { MAX_TIMER_MS } from "./waiting.js";
import { type Context, DEFAULT_CLIENT_INFO, type Wire } from "./wire.js";

const MODERN_REVISION = "2026-07-28";
const MODES = { legacy: "legacy", auto: "auto", modern: { pin: MODERN_REVISION } } as const;

export interface Session {
  protocolVersion: string | undefined;
  instructions: string | undefined;
  /** What each request must carry. Present on revision 2026-07-28 only. */
  envelope: JsonObject | undefined;
  /** Asks for `list_changed`, where that takes asking. `closed` settles when the stream ends. */
  subscribe: (() => Promise<{ closed: Promise<unknown> }>) | undefined;
}

/** The SDK's part of a connection: version negotiation, subscriptions and answering pings. */
export class Handshake {
  readonly #wire: Wire;
  readonly #context: Context;
  #transport: Transport | undefined;

  constructor(wire: Wire, context: Context) {
    this.#wire = wire;
    this.#context = context;
  }

  async run(protocol: ServerSpec["protocol"] = "auto"): Promise<Session> {
    const { kind } = this.#wire;
    try {
      if (protocol !== "auto") return await this.#attempt(protocol);
      if (kind === "sse") return await this.#attempt("legacy");
      return await (kind === "http" ? this.#probeFirst() : this.#legacyFirst());
    } catch (error) {
      throw error instanceof ProtocolError ? serverError(error) : error;
    }
  }

  receive(message: JsonObject): void {
    try {
      this.#transport?.onmessage?.(message as JSONRPCMessage);
    } catch {
      // The SDK serialises a message that it does not know, which overflows on deep nesting.
    }
  }

  /** Fails what the SDK is waiting for, and clears its timers. */
  end(): void {
    const transport = this.#transport;
    this.#transport = undefined;
    transport?.onclose?.();
  }

  /** Some older stdio servers exit or hang on a probe, whereas newer ones reject `initialize`. */
  #legacyFirst(): Promise<Session> {
    return this.#attempt("legacy").catch((rejection: unknown) => {
      if (!(rejection instanceof ProtocolError)) throw rejection;
      return this.#attempt("modern").catch(() => Promise.reject(rejection));
    });
  }

  /** Some older HTTP servers answer the probe, which they do not know, with a 500 or a page. */
  #probeFirst(): Promise<Session> {
    return this.#attempt("auto").catch((error: unknown) => {
      const choked = error instanceof SdkError && error.code === SdkErrorCode.EraNegotiationFailed;
      if (!choked || error.cause instanceof Fault) throw error;
      return this.#attempt("legacy");
    });
  }

  async #attempt(protocol: keyof typeof MODES): Promise<Session> {
    const wire = this.#wire;
    const { clientInfo = DEFAULT_CLIENT_INFO, canElicit } = this.#context;
    const capabilities = canElicit ? { elicitation: { form: {} } } : {};
    const client = new Client(clientInfo, {
      capabilities,
      versionNegotiation: { mode: MODES[protocol] },
      logger: {},
    });
    // The SDK closes its transport when a handshake fails; the wire stays open for another try.
    const transport: Transport = {
      hasPerRequestStream: wire.kind === "http",
      start: async () => {},
      send: (message, options) => wire.send(message, options),
      setProtocolVersion: (version) => wire.setProtocolVersion?.(version),
      close: async () => transport.onclose?.(),
    };
    this.#transport = transport;
    await client.connect(transport, { timeout: MAX_TIMER_MS });

    const protocolVersion = client.getNegotiatedProtocolVersion();
    const modern = client.getProtocolEra() === "modern";
    const envelope = {
      [PROTOCOL_VERSION_META_KEY]: protocolVersion,
      [CLIENT_INFO_META_KEY]: clientInfo,
      [CLIENT_CAPABILITIES_META_KEY]: capabilities,
    };
    const mustSubscribe = modern && client.getServerCapabilities()?.tools?.listChanged;
    return {
      protocolVersion,
      instructions: client.getInstructions(),
      envelope: modern ? envelope : undefined,
      subscribe: mustSubscribe ? () => client.listen({ toolsListChanged: true }) : undefined,
    };
  }
}
