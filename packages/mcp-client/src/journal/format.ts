// Format 2 is a run of frames, each a 4-byte length and encrypted JSON: a whole journal, then its changes.
import type { RawResult } from "@x/mcp-connection";
import { decrypt, encrypt } from "../secrets.js";
import { type Entry, Journal, type JournalData, type Script } from "./journal.js";

const LENGTH_BYTES = 4;

export function encodeFrame(runId: string, data: JournalData): Uint8Array {
  const body = encrypt(runId, JSON.stringify(data));
  const frame = new Uint8Array(LENGTH_BYTES + body.length);
  new DataView(frame.buffer).setUint32(0, body.length);
  frame.set(body, LENGTH_BYTES);
  return frame;
}

/** Undefined for a damaged journal: resuming from a part of one could repeat a write. */
export function decodeFrames(runId: string, bytes: Uint8Array): Journal | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let journal: Journal | undefined;
  for (let at = 0; at + LENGTH_BYTES <= bytes.length; ) {
    const start = at + LENGTH_BYTES;
    at = start + view.getUint32(at);
    // A crash cut the last frame short, so any write that it announces was never sent.
    if (at > bytes.length) break;
    const text = decrypt(runId, bytes.subarray(start, at));
    if (text === undefined) return undefined;
    const data: JournalData = JSON.parse(text);
    if (data.script && data.owner) journal = new Journal(data.script, data.owner);
    journal?.import(data, text.length);
  }
  return journal;
}

interface Format1 {
  script: Script;
  entries: [
    key: string,
    { state: "finished" | "unknown"; result?: RawResult; writer?: string }[],
  ][];
}

/** Format 1 has its calls by key, in the order of each key's first use, and does not name its servers. */
export function decodeFormat1(runId: string, bytes: Uint8Array): Journal | undefined {
  const text = decrypt(runId, bytes);
  if (text === undefined) return undefined;
  const { script, entries: byKey }: Format1 = JSON.parse(text);
  const calls = byKey.flatMap(([key, calls]) => calls.map((call) => ({ key, ...call })));
  const entries = calls.map(({ key, state, result, writer }, index): Entry => {
    // A long key was stored as its hash.
    const [server = "", tool = "", args] = key.startsWith("[")
      ? JSON.parse(key)
      : (writer?.split(/\.(.*)/s, 2) ?? []);
    const isWrite = writer !== undefined;
    const shown = isWrite ? JSON.stringify(args) : undefined;
    const start = 2 * index + 1;
    return {
      id: start,
      key,
      server,
      tool,
      isWrite,
      state,
      result,
      args: shown,
      start,
      end: start + 1,
    };
  });
  const journal = new Journal(script, { caller: "", origin: undefined, servers: undefined });
  journal.import({ readings: {}, entries: entries.filter(({ server }) => server) }, text.length);
  return journal;
}
