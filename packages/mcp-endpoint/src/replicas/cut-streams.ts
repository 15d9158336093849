// A host whose call dies with its replica would wait for its own timeout, and learn nothing. But once
// a stream has had an event with an id, the host asks for the rest, and any replica can answer that.
import { INTERNAL_ERROR, type RequestId } from "@modelcontextprotocol/server";
import { parseOrUndefined } from "@x/mcp-connection";
import { canResume } from "../http/session-transport.js";

const OPEN = "call.";
const ENDED = "ended.";

const encodeId = (id: RequestId) => Buffer.from(JSON.stringify(id)).toString("base64url");
const emptyEvent = (id: string) => Buffer.from(`id: ${id}\ndata: \n\n`);

/** `isCut` says whether the stream has ended because its session was closed. */
export function markStream(
  request: Request,
  id: RequestId,
  response: Response,
  isCut: () => boolean,
): Response {
  // Hosts on earlier revisions cannot read an event with no data.
  if (!canResume(request) || !response.ok || !response.body) return response;
  const marks = new TransformStream<Uint8Array, Uint8Array>({
    start: (stream) => stream.enqueue(emptyEvent(OPEN + encodeId(id))),
    flush(stream) {
      if (!isCut()) stream.enqueue(emptyEvent(ENDED + encodeId(id)));
    },
  });
  return new Response(response.body.pipeThrough(marks), response);
}

/** For a GET that asks for the rest of a marked stream: the call, unless that has ended. */
export function readMark(request: Request): { lost?: RequestId } | undefined {
  const mark = request.headers.get("last-event-id") ?? "";
  if (mark.startsWith(ENDED)) return {};
  if (!mark.startsWith(OPEN)) return undefined;
  const id = parseOrUndefined(Buffer.from(mark.slice(OPEN.length), "base64url").toString());
  return typeof id === "string" || typeof id === "number" ? { lost: id } : {};
}

export function errorEvent(id: unknown, message: string): string {
  const error = { code: INTERNAL_ERROR, message };
  return `event: message\ndata: ${JSON.stringify({ jsonrpc: "2.0", id, error })}\n\n`;
}

export function errorStream(id: unknown, message: string): Response {
  return new Response(errorEvent(id, message), {
    headers: { "content-type": "text/event-stream", "cache-control": "no-cache" },
  });
}
