import { type JSONRPCMessage, SSEClientTransport, SseError } from "@modelcontextprotocol/client";
import { Endpoint, explainHttpError, httpError } from "./endpoint.js";
import { Fault } from "./errors.js";
import type { Fetch } from "./http-client.js";
import type { JsonObject } from "./json.js";
import type { RemoteSpec } from "./types.js";
import { type Context, tooLarge, type Wire, type WireEvents } from "./wire.js";

/** The HTTP+SSE transport of revision 2024-11-05: the session lasts as long as one event stream. */
export function openSseWire(spec: RemoteSpec, context: Context, events: WireEvents): Wire {
  const endpoint = new Endpoint(spec, context);

  // The SDK keeps only the text of a failure to open the stream, so it is reported from here.
  const openStream: Fetch = (url, init) =>
    endpoint
      .fetch(url, init, () => events.onLost(tooLarge()))
      .catch((error: unknown) => {
        events.onLost(explainHttpError(error));
        throw error;
      });
  // Closing the endpoint ends all posts; the SDK's one signal would gather a listener for each.
  const post: Fetch = async (url, init) => {
    const response = await endpoint.fetch(url, { ...init, signal: undefined });
    if (response.status < 400) return response;
    await response.body?.cancel();
    throw httpError(response.status).with({ fatal: response.status === 404 });
  };
  const transport = new SSEClientTransport(endpoint.url, {
    fetch: (url, init) => (init?.method === "POST" ? post : openStream)(url, init),
  });
  transport.onmessage = (message) => events.onMessage(message);
  transport.onerror = (error) => {
    if (!(error instanceof SseError)) return;
    const { code, message: detail } = error;
    // The event source sets its timer for reconnecting after this, and closing must come later.
    queueMicrotask(() => {
      if (code === undefined)
        events.onLost(new Fault("CONNECTION_LOST", "closed the event stream"));
      else if (code !== 200) events.onLost(httpError(code));
      else events.onLost(new Fault("PROTOCOL_ERROR", "did not open an event stream", { detail }));
    });
  };

  let started: Promise<void> | undefined;
  const send = async (message: JsonObject) => {
    started ??= transport.start();
    await started;
    await transport.send(message as JSONRPCMessage);
  };
  return {
    kind: "sse",
    send,
    request({ message, fail }) {
      // Throws now what would later look like a failure of the network.
      JSON.stringify(message);
      send(message).catch((error: unknown) => fail(explainHttpError(error)));
      return undefined;
    },
    setProtocolVersion: (version) => transport.setProtocolVersion(version),
    explain: explainHttpError,
    async close() {
      await transport.close();
      await endpoint.close();
    },
  };
}
