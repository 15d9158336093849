import { type JSONRPCMessage, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Endpoint, explainHttpError } from "./endpoint.js";
import { Fault, notJson } from "./errors.js";
import type { RemoteSpec } from "./types.js";
import { waitAtMost } from "./waiting.js";
import { type Context, type Outgoing, tooLarge, type Wire, type WireEvents } from "./wire.js";

/** 404 is what the specification asks for; many servers say 400. */
const UNKNOWN_SESSION = [400, 404];
const GOODBYE_MS = 1000;

export async function openHttpWire(
  spec: RemoteSpec,
  context: Context,
  events: WireEvents,
): Promise<Wire> {
  const endpoint = new Endpoint(spec, context);
  const main = new StreamableHTTPClientTransport(endpoint.url, {
    fetch: (url, init) => endpoint.fetch(url, init),
  });
  main.onmessage = (message) => events.onMessage(message);
  await main.start();
  const streams = new Set<StreamableHTTPClientTransport>();
  let pings = 0;

  /** Tells a refused session from a refused call, whatever words the server uses. */
  async function sessionIsGone({ facts }: Fault): Promise<boolean> {
    const refused = (status = 0) => UNKNOWN_SESSION.includes(status);
    if (main.sessionId === undefined || !refused(facts.httpStatus)) return false;
    return main.send({ jsonrpc: "2.0", id: `ping-${pings++}`, method: "ping" }).then(
      () => false,
      (error: unknown) => refused(explainHttpError(error).facts.httpStatus),
    );
  }

  async function explainRefusal(error: unknown): Promise<Fault> {
    const fault = explainHttpError(error);
    if (!(await sessionIsGone(fault))) return fault;
    return new Fault("CONNECTION_LOST", "no longer knows the session", {
      unsent: true,
      fatal: true,
    });
  }

  // A transport for each request is cheap, and says which call a question or a failure belongs to.
  function request({ message, headers, fail }: Outgoing): () => void {
    let answered = false;
    let posted = false;
    const stream = new StreamableHTTPClientTransport(endpoint.url, {
      sessionId: main.sessionId,
      protocolVersion: main.protocolVersion,
      fetch(url, init) {
        posted = true;
        return endpoint.fetch(url, init, () => end(tooLarge()));
      },
    });
    const end = (fault?: Fault) => {
      if (fault) fail(fault);
      if (streams.delete(stream)) void stream.close();
    };
    stream.onmessage = (incoming) => {
      // An error without an id is about this request, which the server could not read.
      const reply = "method" in incoming ? undefined : { id: message.id, ...incoming };
      if (Number(reply?.id) === message.id) {
        answered = true;
        streams.delete(stream);
      }
      events.onMessage(reply ?? incoming, message.id);
    };
    const onRequestStreamEnd = () => {
      if (!answered) end(new Fault("CONNECTION_LOST", "closed the stream without an answer"));
    };
    streams.add(stream);
    stream
      .start()
      .then(() => stream.send(message as JSONRPCMessage, { headers, onRequestStreamEnd }))
      .catch(async (error: unknown) => end(posted ? await explainRefusal(error) : notJson(error)));
    return () => end();
  }

  return {
    kind: "http",
    send: (message, options) => main.send(message as JSONRPCMessage, options),
    request,
    setProtocolVersion: (version) => main.setProtocolVersion(version),
    explain: explainHttpError,
    async close() {
      await waitAtMost(GOODBYE_MS, main.terminateSession());
      await Promise.all([main, ...streams].map((transport) => transport.close()));
      await endpoint.close();
    },
  };
}
