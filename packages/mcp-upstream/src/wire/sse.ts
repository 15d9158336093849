import type { Context } from "../context.js";
import { asFault, Fault } from "../errors.js";
import type { RemoteSpec } from "../types.js";
import { discard, mediaTypeOf, readEvents } from "./http-client.js";
import { deliver } from "./messages.js";
import { RemoteServer } from "./remote-server.js";
import type { Wire, WireEvents } from "./wire.js";

/** The HTTP+SSE transport of revision 2024-11-05: the session lasts as long as one event stream. */
export function openSseWire(spec: RemoteSpec, context: Context, events: WireEvents): Wire {
  const server = new RemoteServer(spec, context);
  const headers: Record<string, string> = {};

  /** The stream's first event says where to post. */
  async function readStream(onEndpoint: (url: URL) => void): Promise<never> {
    const response = await server.fetch(server.url, { headers: { accept: "text/event-stream" } });
    if (mediaTypeOf(response) !== "text/event-stream") {
      throw new Fault("PROTOCOL_ERROR", "did not open an event stream");
    }
    await readEvents(response, {
      onEvent({ event = "message", data }) {
        if (event === "message") deliver(data, events);
        if (event !== "endpoint") return;
        const url = URL.parse(data, server.url.href);
        if (url?.origin === server.url.origin) onEndpoint(url);
        else throw new Fault("PROTOCOL_ERROR", "asked for messages to go to another origin");
      },
    });
    throw new Fault("CONNECTION_LOST", "closed the event stream");
  }

  const endpoint = new Promise<URL>((resolve) => {
    readStream(resolve).catch((error) => events.onLost(asFault(error)));
  });
  return {
    kind: "sse",
    async send({ body }) {
      await server.post(await endpoint, body, headers).then(discard, (error) => {
        const fault = asFault(error);
        throw fault.with({ fatal: fault.facts.httpStatus === 404 });
      });
    },
    setProtocolVersion(version) {
      headers["mcp-protocol-version"] = version;
    },
    close: () => server.close(),
  };
}
